/* The coach's searches in C, for tuning alone: tuning takes a million games, which is days of Python.
 * It follows engine/search and engine/coach term for term; tests compare its steps, scores and outcomes.
 * mirror.py defines TERMS, the names of the weights, and the sizes of the searches. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double TERMS; } Weights;

enum { FIRST_KING = 48, UNSEEN = 52, EMPTY = 26, NO_KIND = 27, NO_PARENT = 28, KINDS = 29 };
enum { TABLE = -1, WASTE = 10, RESERVE, HOME, STOCK };
enum { CAPACITY = 1 << 19, STAGES = 60 };
#define EACH(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The waste is talon[0..drawn) and the stock the rest. What follows `moved` is implied by what precedes it. */
typedef struct {
    uint8_t talon[52], size, drawn, passes_left, parked, depth[10], homes[4][2], reserve[3], cards_home, spare[2];
    int8_t moved[53], uncovered[KINDS];
} State;
typedef struct { int source, card, target; } Step;
typedef struct { double value; int node; } Entry;
typedef struct { Entry *entries; int size; } Heap;
typedef struct { int kings, chained, on_parents, on_suit; double lowness, low_depth, overhang; } Burial;

static Weights w;
static int cards_come_back, unseen_wants[KINDS];
static uint8_t dealt[10][10];
static double layers[10][11];

static int rank(int card) { return card / 4 + 1; }
static int kind(int card) { return card == UNSEEN ? NO_KIND : card >> 1; }
static int parent(int card) { return card == UNSEEN ? NO_PARENT : card >= FIRST_KING ? EMPTY : kind((card ^ 2) + 4); }
static int is_king(int card) { return card >= FIRST_KING && card < UNSEEN; }
static int fits(const State *s, int card) { return s->uncovered[parent(card)] > 0; }
static int is_bare(const State *s, int card) { return card != UNSEEN && s->uncovered[kind(card)] > 0; }
static int top(const State *s, int column) { return s->depth[column] ? dealt[column][s->depth[column] - 1] : UNSEEN; }
static int waste(const State *s, int below) { return s->drawn > below ? s->talon[s->drawn - 1 - below] : UNSEEN; }
static int reserve_top(const State *s) { return s->parked ? s->reserve[s->parked - 1] : UNSEEN; }

static int goes_home(const State *s, int card) {
    return card != UNSEEN && (s->homes[card & 3][0] == card / 4 || s->homes[card & 3][1] == card / 4);
}

static int playable(const State *s, int card) { return fits(s, card) || goes_home(s, card); }

static int is_safe(const State *s, int card) {
    int suit = card & 3, other = MIN(s->homes[suit ^ 2][1], s->homes[suit ^ 3][1]);
    if (card == UNSEEN || s->homes[suit][1] != rank(card) - 1) return 0;
    if (other >= rank(card) - 2 && s->homes[suit ^ 1][1] >= rank(card) - 3) return 1;
    return !cards_come_back && other >= rank(card) - 1;
}

static int draw(State *s) {
    if (s->drawn < s->size) return ++s->drawn;
    if (!s->size || !s->passes_left) return 0;
    s->drawn = 0;
    return s->passes_left--;
}

static void apply(State *s, Step step) {
    int card = step.card;
    uint8_t *piles = s->homes[card & 3];
    if (step.source == STOCK) {
        EACH(i, card) draw(s);
        return;
    }
    if (step.source == TABLE) {
        s->moved[card]--, s->uncovered[parent(card)]++, s->uncovered[kind(card)]--;
    } else if (step.source == WASTE) {
        memmove(s->talon + s->drawn - 1, s->talon + s->drawn, s->size - s->drawn + 1);
        s->drawn--, s->size--;
    } else if (step.source == RESERVE) {
        s->reserve[--s->parked] = 0;
    } else if (step.source == HOME) {
        piles[piles[1] == rank(card)]--, s->cards_home--;
    } else {
        s->uncovered[kind(card)]--;
        s->uncovered[--s->depth[step.source] ? kind(top(s, step.source)) : EMPTY]++;
    }
    if (step.target == TABLE) s->moved[card]++, s->uncovered[parent(card)]--, s->uncovered[kind(card)]++;
    else if (step.target == HOME) piles[piles[0] != rank(card) - 1]++, s->cards_home++;
    else s->reserve[s->parked++] = card;
}

static int list_steps(const State *s, Step *out) {
    int n = 0, room = s->parked < 3;
    EACH(source, HOME) {
        int in_column = source < WASTE;
        int card = in_column ? top(s, source) : source == WASTE ? waste(s, 0) : reserve_top(s);
        int bare = !in_column || is_bare(s, card), rooted = in_column && is_king(card) && s->depth[source] == 1;
        if (fits(s, card) && !rooted) out[n++] = (Step){source, card, TABLE};
        if (bare && goes_home(s, card)) out[n++] = (Step){source, card, HOME};
        if (bare && room && is_king(card) && in_column) out[n++] = (Step){source, card, RESERVE};
    }
    if (room && is_king(waste(s, 0))) out[n++] = (Step){WASTE, waste(s, 0), RESERVE};
    EACH(suit, 4) EACH(pile, 1 + (s->homes[suit][0] != s->homes[suit][1])) {
        int card = s->homes[suit][pile] * 4 + suit;
        if (card < UNSEEN && s->moved[card] && is_bare(s, card)) out[n++] = (Step){TABLE, card, HOME};
    }
    for (int card = FIRST_KING; card < UNSEEN; card++)
        if (room && s->moved[card] && is_bare(s, card)) out[n++] = (Step){TABLE, card, RESERVE};
    if (cards_come_back) EACH(suit, 4) EACH(pile, 2) {
        int card = s->homes[suit][pile] * 4 + suit - 4;
        if (card < 0 || (pile && s->homes[suit][0] == s->homes[suit][1])) continue;
        State lifted = *s;
        lifted.homes[suit][s->homes[suit][1] == rank(card)]--;
        if (is_safe(&lifted, card)) continue;
        if (fits(s, card)) out[n++] = (Step){HOME, card, TABLE};
        if (room && is_king(card)) out[n++] = (Step){HOME, card, RESERVE};
    }
    return n;
}

static int safe_step(const State *s, Step *out) {
    if (is_safe(s, waste(s, 0))) return *out = (Step){WASTE, waste(s, 0), HOME}, 1;
    EACH(column, 10) if (is_safe(s, top(s, column)) && is_bare(s, top(s, column)))
        return *out = (Step){column, top(s, column), HOME}, 1;
    EACH(suit, 4) {
        int card = s->homes[suit][1] * 4 + suit;
        if (card < UNSEEN && s->moved[card] && is_safe(s, card) && is_bare(s, card)) return *out = (Step){TABLE, card, HOME}, 1;
    }
    return *out = (Step){RESERVE, reserve_top(s), HOME}, is_safe(s, reserve_top(s));
}

static void settle(State *s) {
    for (Step step; safe_step(s, &step);) apply(s, step);
}

static Burial burial(const uint8_t *cards, int size) {
    Burial pile = {0};
    int lowest = 13, lowest_of_suit[4] = {99, 99, 99, 99}, kinds[KINDS] = {0};
    EACH(i, size) {
        int card = cards[i];
        if (card != UNSEEN) {
            lowest = MIN(lowest, rank(card));
            pile.kings += is_king(card);
            pile.lowness += (13 - rank(card)) / 12.0;
            pile.overhang += (rank(card) - lowest) / 6.0;
            pile.on_parents += kinds[parent(card)];
            pile.on_suit += lowest_of_suit[card & 3] < card;
            pile.chained += i && parent(cards[i - 1]) == kind(card);
            lowest_of_suit[card & 3] = MIN(lowest_of_suit[card & 3], card);
            kinds[kind(card)]++;
        }
        pile.low_depth += pile.lowness / 4;
    }
    return pile;
}

static void score_layers(void) {
    EACH(column, 10) for (int depth = 1; depth <= column + 1; depth++) {
        int card = dealt[column][depth - 1], foot = is_king(dealt[column][0]), size = depth - foot;
        Burial pile = burial(dealt[column] + foot, size);
        layers[column][depth] = !size ? 0
            : w.column + w.in_place * size + w.in_place_squared * size * size / 10
            + w.in_place_lowness * pile.lowness + w.in_place_overhang * pile.overhang
            + w.in_place_on_parents * pile.on_parents + w.in_place_low_depth * pile.low_depth
            + w.in_place_chained * pile.chained + w.in_place_on_suit * pile.on_suit + w.in_place_kings * pile.kings
            + w.top_rank * (card == UNSEEN ? 7 : rank(card)) / 10 + w.top_king * is_king(card);
    }
}

static double score_homes(const State *s) {
    double score = w.home * s->cards_home;
    EACH(suit, 4) {
        const uint8_t *own = s->homes[suit], *one = s->homes[suit ^ 2], *other = s->homes[suit ^ 3];
        score += w.home_lower * own[1] + w.home_best_lead * MAX(own[0] - MIN(one[0], other[0]) - 1, 0);
        EACH(pile, 2) score += w.home_lead * MAX(own[pile] - MIN(one[1], other[1]) - 2, 0);
    }
    return score;
}

static double score_talon(const State *s) {
    int size = s->drawn, stock = s->size - size;
    Burial pile = burial(s->talon, size);
    if (s->passes_left) return w.stock * stock + w.early_waste * size + w.early_waste_lowness * pile.lowness;
    return w.stock * stock + w.waste * size + w.waste_lowness * pile.lowness + w.waste_overhang * pile.overhang
        + w.waste_on_parents * pile.on_parents + w.waste_on_suit * pile.on_suit + w.waste_chained * pile.chained
        + w.waste_squared * size * size / 10 + w.waste_low_depth * pile.low_depth
        + w.waste_late * size * (1 - stock / 49.0) + w.waste_kings * pile.kings;
}

static double score(const State *s) {
    int wants[KINDS], waste_wants[KINDS] = {0}, top_wants[KINDS] = {0}, second_wants[KINDS] = {0}, soon_wants[KINDS] = {0};
    double total = score_homes(s) + score_talon(s);
    memcpy(wants, unseen_wants, sizeof wants);
    EACH(column, 10) if (s->depth[column]) {
        total += layers[column][s->depth[column]];
        int foot = is_king(dealt[column][0]);
        for (int i = foot; i < s->depth[column]; i++) wants[parent(dealt[column][i])]++;
        if (s->depth[column] > foot) top_wants[parent(top(s, column))] = 1;
        if (s->depth[column] > foot + 1) second_wants[parent(dealt[column][s->depth[column] - 2])] = 1;
    }
    EACH(i, s->size) {
        int k = parent(s->talon[i]);
        wants[k]++, waste_wants[k] += i < s->drawn, soon_wants[k] += i >= s->drawn && i < s->drawn + 5;
    }
    EACH(k, EMPTY + 1) {
        int suit = k % 2 * 2, gone = k < EMPTY && k / 2 < MAX(s->homes[suit][0], s->homes[suit + 1][0]);
        if (gone) total += w.wants_gone * wants[k] + w.waste_gone * waste_wants[k];
        if (s->uncovered[k] && wants[k])
            total += w.kinds_wanted + w.wants_met * wants[k] / 2 + w.tops_met * top_wants[k] + w.waste_met * waste_wants[k]
                + w.seconds_met * second_wants[k] + w.soon_met * soon_wants[k] + w.kinds_high * (k >= 14)
                + w.kinds_doubled * (s->uncovered[k] > 1 && wants[k] > 1) + w.late_met * (1 - (s->size - s->drawn) / 49.0);
    }
    EACH(suit, 4) EACH(pile, 1 + (s->homes[suit][0] != s->homes[suit][1])) {
        int card = s->homes[suit][pile] * 4 + suit;
        if (card < UNSEEN && s->moved[card]) total += w.moved_home;
    }
    return total + w.any_empty * (s->uncovered[EMPTY] > 0) + w.empty * s->uncovered[EMPTY]
        + w.reserve * s->parked + w.reserve_full * (s->parked == 3)
        + w.waste_playable * playable(s, waste(s, 0)) + w.second_playable * playable(s, waste(s, 1));
}

/* The states that one search has met, and counters keyed by hash. A new search needs only a new epoch. */
static State nodes[CAPACITY];
static struct { uint64_t key; int epoch, count; } slots[CAPACITY * 8];
static int node_count, epoch, slot_mask;

static int count_visit(const State *s, size_t bytes) {
    uint64_t key = bytes, word;
    for (size_t at = 0; at < bytes; at += 8) {
        memcpy(&word, (const char *)s + at, 8);
        key = (key ^ word) * 0x9E3779B97F4A7C15u, key ^= key >> 29;
    }
    int slot = key & slot_mask;
    while (slots[slot].epoch == epoch && slots[slot].key != key) slot = (slot + 1) & slot_mask;
    if (slots[slot].epoch != epoch) slots[slot].epoch = epoch, slots[slot].key = key, slots[slot].count = 0;
    return ++slots[slot].count;
}

/* Gives the state's number if it is new, and otherwise 0. */
static int meet(const State *s) {
    if (count_visit(s, offsetof(State, moved)) > 1) return 0;
    nodes[node_count] = *s;
    return node_count++;
}

static void begin_search(const State *start, int limit) {
    for (slot_mask = 1023; slot_mask < 5 * limit;) slot_mask = 2 * slot_mask + 1;
    epoch++, node_count = 0;
    meet(start);
}

/* Of two equal states, the solver takes the newer and hints take the older. */
static int newer_first;
static int outranks(Entry a, Entry b) { return a.value != b.value ? a.value > b.value : (a.node > b.node) == newer_first; }

static void push(Heap *heap, double value, int node) {
    if (!heap->entries) heap->entries = malloc(CAPACITY * sizeof(Entry));
    Entry entry = {value, node};
    int at = heap->size++;
    for (; at && outranks(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2) heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static int pop(Heap *heap) {
    Entry *entries = heap->entries, last = entries[--heap->size];
    int best = entries[0].node, at = 0;
    for (int child = 1; child < heap->size; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->size && outranks(entries[child + 1], entries[child]);
        if (outranks(last, entries[child])) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return best;
}

static void root_kings(State *s) {
    EACH(column, 10) if (s->depth[column] == 1 && is_king(top(s, column))) s->moved[top(s, column)]++, s->depth[column] = 0;
}

/* `cards` lists each column from its foot, and then the stock in the order drawn. */
static State deal(const Weights *weights, const uint8_t *cards, int passes, int come_back) {
    State s = {.size = 49, .passes_left = passes - 1};
    w = *weights, cards_come_back = come_back;
    EACH(column, 10) {
        memcpy(dealt[column], cards, s.depth[column] = column + 1);
        cards += column + 1;
        s.uncovered[kind(top(&s, column))]++;
    }
    memcpy(s.talon, cards, 49);
    memset(unseen_wants, 0, sizeof unseen_wants);
    root_kings(&s);
    score_layers();
    return s;
}

double score_after(const Weights *weights, const uint8_t *cards, int passes, int come_back, const Step *steps, int count) {
    State s = deal(weights, cards, passes, come_back);
    EACH(i, count) apply(&s, steps[i]);
    return score(&s);
}

int steps_after(const Weights *weights, const uint8_t *cards, int passes, int come_back, const Step *steps, int count, Step *out) {
    State s = deal(weights, cards, passes, come_back);
    EACH(i, count) apply(&s, steps[i]);
    return list_steps(&s, out);
}

static int stage(const State *s) {
    int to_go = s->size - s->drawn + 50 * s->passes_left;
    EACH(column, 10) to_go += s->depth[column];
    return (to_go + CARDS_IN_A_STAGE - 1) / CARDS_IN_A_STAGE;
}

/* The root of the number of states met that share one part with this one, at its stage. */
static double crowd_of(const State *s, const void *part, size_t bytes) {
    State key = {.talon = {stage(s), bytes}};
    memcpy(key.talon + 2, part, bytes);
    return sqrt(count_visit(&key, 16));
}

/* The states that the solver's first attempt meets before it wins; `limit` if it does not. */
static int search(State start, int limit) {
    static Heap queues[STAGES];
    settle(&start);
    begin_search(&start, limit), newer_first = 1;
    EACH(i, STAGES) queues[i].size = 0;
    push(&queues[0], 0, 0);
    for (int busy = 1; busy && node_count < limit;) {
        int waiting[STAGES];
        EACH(i, STAGES) waiting[i] = queues[i].size;
        busy = 0;
        for (int at = STAGES - 1; at >= 0; at--) if (waiting[at]) {
            Step steps[80];
            State state = nodes[pop(&queues[at])], drawn = state;
            int count = list_steps(&state, steps), node;
            for (int draws = 1; draw(&drawn); draws++)
                if (playable(&drawn, waste(&drawn, 0)) || (drawn.parked < 3 && is_king(waste(&drawn, 0)))) {
                    steps[count++] = (Step){STOCK, draws, WASTE};
                    break;
                }
            busy = 1;
            EACH(i, count) {
                State child = state;
                apply(&child, steps[i]), settle(&child);
                if (child.cards_home == 104) return node_count;
                if (!(node = meet(&child))) continue;
                double crowding = w.crowd * sqrt(count_visit(&child, offsetof(State, depth)))
                    + w.crowd_columns * crowd_of(&child, child.depth, sizeof child.depth)
                    + w.crowd_homes * crowd_of(&child, child.homes, sizeof child.homes);
                push(&queues[stage(&child)], score(&child) + crowding, node);
            }
        }
    }
    return limit;
}

int states_to_win(const Weights *weights, const uint8_t *cards, int passes, int come_back, int limit) {
    return search(deal(weights, cards, passes, come_back), limit);
}

/* The same from any position. `columns` has ten places for each column's cards that are still in place. */
int states_to_win_from(const Weights *weights, const State *start, const uint8_t *columns, int come_back, int limit) {
    w = *weights, cards_come_back = come_back;
    memcpy(dealt, columns, sizeof dealt);
    memset(unseen_wants, 0, sizeof unseen_wants);
    score_layers();
    return search(*start, limit);
}

static int frees_a_card(const State *before, const State *after) {
    return before->size != after->size || memcmp(before->depth, after->depth, 10);
}

static int can_draw(const State *s) { return s->drawn < s->size || (s->size && s->passes_left); }

static int is_lasting(const State *s, Step step) {
    Step safe;
    State after = *s;
    if (step.target == HOME && (!cards_come_back || (safe_step(s, &safe) && !memcmp(&safe, &step, sizeof step)))) return 1;
    return apply(&after, step), frees_a_card(s, &after);
}

/* The first step of the line that beats standing still by most. */
static int best_step(const State *start, Step *best) {
    static Heap queue;
    static Step firsts[SEARCH_STATES + 80];
    static int lengths[SEARCH_STATES + 80];
    int found = 0;
    double best_value = score(start);
    begin_search(start, SEARCH_STATES), newer_first = 0;
    queue.size = 0, push(&queue, 0, 0);
    while (queue.size && node_count < SEARCH_STATES) {
        Step steps[80];
        int from = pop(&queue), count = list_steps(&nodes[from], steps), node;
        EACH(i, count) {
            State child = nodes[from];
            apply(&child, steps[i]), settle(&child);
            if (!(node = meet(&child))) continue;
            firsts[node] = from ? firsts[from] : steps[i], lengths[node] = lengths[from] + 1;
            if (child.cards_home == 104) return *best = firsts[node], 1;
            int turned = child.uncovered[NO_KIND];
            double value = score(&child) + w.step * lengths[node] + w.turn * turned + w.any_turn * (turned > 0);
            if (turned < TURNS_IN_A_LINE) push(&queue, value, node);
            if (value > best_value) best_value = value, *best = firsts[node], found = 1;
        }
    }
    return found;
}

/* The first step of the shortest line that frees a card. */
static int rescue_step(const State *start, Step *first) {
    static Step firsts[RESCUE_STATES + 80];
    begin_search(start, RESCUE_STATES);
    for (int from = 0; from < node_count && node_count < RESCUE_STATES; from++) {
        Step steps[80];
        int count = list_steps(&nodes[from], steps), node;
        EACH(i, count) {
            State child = nodes[from];
            apply(&child, steps[i]);
            if (!(node = meet(&child))) continue;
            firsts[node] = from ? firsts[from] : steps[i];
            if (frees_a_card(start, &child)) return *first = firsts[node], 1;
        }
    }
    return 0;
}

static int can_come_first(State s, const Step *line, int gain) {
    for (int at = -1; at < gain; at++) {
        Step steps[80], step = line[at < 0 ? gain : at];
        int count = list_steps(&s, steps), is_legal = 0;
        EACH(i, count) is_legal |= !memcmp(&steps[i], &step, sizeof step);
        if (!is_legal) return 0;
        apply(&s, step);
    }
    return 1;
}

/* The hint, as `Planner.plan` chooses it; 0 if it is better to draw, or nothing helps. */
static int plan(const State *start, Step *first) {
    State s = *start;
    Step step, steps[80], line[MAX_DETOUR];
    int length = 0, found = 0;
    for (; length < MAX_DETOUR; length++) {
        if (!safe_step(&s, &step) && !best_step(&s, &step) && (can_draw(start) || !rescue_step(&s, &step))) break;
        if (!length) *first = step;
        line[length] = step;
        if (is_lasting(&s, step)) return *first = can_come_first(*start, line, length) ? step : *first, 1;
        apply(&s, step);
    }
    if (can_draw(start)) return length && first->target == HOME;
    double best = -1e9;
    for (int i = 0, count = list_steps(start, steps); i < count; i++) {
        if (steps[i].target != HOME && !is_lasting(start, steps[i])) continue;
        s = *start, apply(&s, steps[i]);
        if (score(&s) > best) best = score(&s), *first = steps[i], found = 1;
    }
    return found;
}

static State hide_unseen(State s, int first_pass) {
    memset(unseen_wants, 0, sizeof unseen_wants);
    EACH(column, 10) EACH(i, s.depth[column] - 1) unseen_wants[parent(dealt[column][i])]++, dealt[column][i] = UNSEEN;
    if (first_pass) for (int i = s.drawn; i < s.size; i++) unseen_wants[parent(s.talon[i])]++, s.talon[i] = UNSEEN;
    score_layers();
    return s;
}

/* The cards left in place and in the waste when following hints ends; 0 is a win. */
int cards_left_by_hints(const Weights *weights, const uint8_t *cards, int passes, int come_back) {
    uint8_t real[10][10];
    State s = deal(weights, cards, passes, come_back);
    memcpy(real, dealt, sizeof real);
    for (int turn = 0;; turn++) {
        Step step;
        settle(&s), root_kings(&s);
        int left = s.size;
        EACH(column, 10) left += s.depth[column];
        if (!left || turn == 5000) return left;
        State view = hide_unseen(s, s.passes_left == passes - 1);
        int found = plan(&view, &step);
        memcpy(dealt, real, sizeof real);
        if (found) apply(&s, step);
        else if (!draw(&s)) return left;
    }
}
