"""What the bot counts about itself. No label holds a name, an id or a seed."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

ANSWER_SECONDS = Histogram(
    "batsford_answer_seconds",
    "From an interaction's arrival to the end of its answer",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10),
    registry=REGISTRY,
)
LATE_ANSWERS = Counter("batsford_late_answers", "Answers that Discord refused as too late", registry=REGISTRY)
ERRORS = Counter("batsford_errors", "Failures, by where their cause lies", ["cause"], registry=REGISTRY)
# A counter that is absent until its first error hides that error from every alert on its rate.
for _cause in ("code", "database", "discord", "workers"):
    ERRORS.labels(_cause)
OVERDUE = Gauge(
    "batsford_overdue_errands", "Posts and edits that have been due for a minute", registry=REGISTRY
)
QUEUE_DEPTH = Gauge("batsford_queue_depth", "Work in hand or waiting", ["queue"], registry=REGISTRY)
DEALS_IN_STOCK = Gauge(
    "batsford_deals_in_stock", "Deals ready to deal", ["variant", "level"], registry=REGISTRY
)
UNDELIVERED = Gauge(
    "batsford_undelivered_notices", "Posts and edits that are due or being retried", registry=REGISTRY
)
SHARDS_CONNECTED = Gauge("batsford_shards_connected", "Of this process's shards", registry=REGISTRY)
