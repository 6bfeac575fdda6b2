-- Saved by schema version 5. Never edit it: it stands for what players have stored.
BEGIN TRANSACTION;
CREATE TABLE activity (
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	player_id BIGINT NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, week, player_id)
);
INSERT INTO "activity" VALUES(6,'2026-03-09',3,1);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('5');
CREATE TABLE benched (
	guild_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (guild_id, player_id)
);
CREATE TABLE blocks (
	player_id BIGINT NOT NULL, 
	blocked TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (player_id, blocked)
);
INSERT INTO "blocks" VALUES(5,'6','Fay');
CREATE TABLE careers (
	player_id BIGINT NOT NULL, 
	variant TEXT NOT NULL, 
	games INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	helped_wins INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	best_home INTEGER NOT NULL, 
	fewest_moves INTEGER, 
	PRIMARY KEY (player_id, variant)
);
INSERT INTO "careers" VALUES(1,'again',3,1,0,1,1,104,262);
INSERT INTO "careers" VALUES(1,'batsford',1,0,0,0,0,1,NULL);
INSERT INTO "careers" VALUES(2,'batsford',1,0,0,0,0,0,NULL);
INSERT INTO "careers" VALUES(3,'again',1,0,0,0,0,52,NULL);
CREATE TABLE challenges (
	id BIGINT NOT NULL, 
	challenger_id BIGINT, 
	friend_id BIGINT, 
	guild_id BIGINT, 
	channel_id BIGINT, 
	message_id BIGINT, 
	rematch_of BIGINT, 
	challenger_name TEXT NOT NULL, 
	friend_name TEXT NOT NULL, 
	language TEXT NOT NULL, 
	record TEXT NOT NULL, 
	deal_ids TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	against_bot BOOLEAN NOT NULL, 
	rematched BOOLEAN NOT NULL, 
	can_post BOOLEAN NOT NULL, 
	has_target_score BOOLEAN NOT NULL, 
	is_beaten BOOLEAN NOT NULL, 
	invitation_pings BOOLEAN NOT NULL, 
	friend_can_view BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "challenges" VALUES(1,1,2,NULL,6,7,NULL,'Ann','Bob','','','1',0,3,0,0,1,0,0,1,1);
INSERT INTO "challenges" VALUES(3,3,4,6,NULL,NULL,NULL,'Cy','Dee','en','0 0 0','3',2,3,0,0,0,0,0,1,1);
INSERT INTO "challenges" VALUES(5,5,6,7,NULL,NULL,NULL,'Eve','Fay','en','0 0 0','5 6',2,3,0,0,0,0,0,1,1);
INSERT INTO "challenges" VALUES(7,6,5,7,NULL,NULL,NULL,'Fay','Eve','en','0 0 0','7',1,3,0,0,0,0,0,1,1);
CREATE TABLE claims (
	name TEXT NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "claims" VALUES('ping:f6c92ec6a0b244a90577c13b0f98e4a0',1773230400);
INSERT INTO "claims" VALUES('ping:501d96c794c801a9198ccbe576e3127e',1773230400);
INSERT INTO "claims" VALUES('ping:502d6c99ec058edbb85c6607fc62295b',1773230400);
CREATE TABLE "contests" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(16) NOT NULL, 
	variant TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	deadline BIGINT NOT NULL, 
	strict BOOLEAN NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	day DATE, 
	bot_log TEXT, 
	level VARCHAR(16), 
	setup TEXT DEFAULT ('') NOT NULL, 
	counted_to BIGINT, 
	zone TEXT DEFAULT 'UTC' NOT NULL, 
	rules VARCHAR(16) DEFAULT 'earlier' NOT NULL, 
	par INTEGER DEFAULT '0' NOT NULL, 
	challenge_id BIGINT
);
INSERT INTO "contests" VALUES(1,'duel','batsford','1',0,1773403200,0,'closed',NULL,'9-f 10-8 8-1 10-8 8-1 3-1 2-7 d w-8 d d d d,w-f d d w-r d w-1 d d d d d d w-1 7-1 10-7 10-f 10-1 d w-6 d,w-f 1-f 1-f 9-f 9-1 d w-4 d w-7 d d w-5 d w-4 d,w-f d d d w-4 7-4 d w-3 w-3 d w-2 9-2 d w-2 d d w-r d w-4 3-4 d w-5 w-5 d w-3 d d d w-7 d w-r 2-8 r-2 5-2 6-5 6-8 5-2 9-5 6-7,6-f 6-9 d 6-9 r-6 w-6 d d w-f d d w-r d w-2 9-f 8-f 2-f 1-9 1-f 10-f,10-f 8-10 8-5,8-f 9-5 10-3 7-9,7-f 8-3 8-9 5-8 5-10 4-7 w-f w-4 w-1 7-2 7-f w-f 4-9 4-f 4-f 8-6 r-8 w-8 10-8 w-f 2-10 2-f 3-f w-3 4-r 7-4 7-4 9-7,9-f 5-f d w-2 d,w-f d w-f d w-1 r-5 3-1 3-f 3-f 4-f 1-3 1-f 7-f 1-f 3-1 3-f 2-8 2-f w-f w-f w-3 w-f w-9 w-1 w-5,w-f,6-f d w-4 d,w-f,8-f,9-f,10-f,1-f,6-f,8-f,9-f,10-f,1-f,1-f,4-f,6-f,6-f,8-f,1-f,1-f,4-f,8-f,1-f,6-f,4-f,7-f,8-f,1-f,3-f,6-f,4-f,4-f,7-f,8-f,1-f,3-f,6-f,4-f,7-f,7-f,8-f,3-f,6-f,2-f,2-f,8-f,1-f,1-f,5-f,6-f,4-f,7-f,7-f,8-f,3-f,3-f,5-f,6-f,2-f,4-f,8-f,r-f,6-f,8-f',NULL,'',NULL,'UTC','unlimited',0,1);
INSERT INTO "contests" VALUES(2,'daily','again','81385220821296145892',1,1773194400,0,'open','2026-03-10',NULL,NULL,'',NULL,'UTC','unlimited',0,NULL);
INSERT INTO "contests" VALUES(3,'duel','again','77022899131736576855',1,1773403200,0,'open',NULL,NULL,'quick','10-f 8-7 10-9 10-f 4-r 6-r 6-4 1-4 r-1 d d w-f d d w-2 4-2 4-7 d w-5 7-5 7-f 8-7 7-3 3-8 6-3 6-2 4-7 3-4 d w-r d w-r 7-f d w-f 3-f r-3 5-f d w-4 d w-f 7-f d d d d w-f d d w-6 d w-r d w-f d d d d d w-2 2-f 5-f d d d w-f d w-9 5-9 10-5 5-4 5-1 w-1 7-1 d w-5 d w-f d w-3 d w-2 d w-f d d w-4 6-4 6-f 10-6 2-10 5-2 5-f r-5 d w-1 2-1 r-2 4-f 7-4 d d d d w-f d w-8 d d w-f 1-f w-1 d w-f d d w-5 d w-1 d w-f d d w-8 d d d d w-3 9-3 9-f 9-f d w-f d d w-5 8-5 d w-f 10-f d w-f d w-2 d w-9 w-9 w-8 w-8 d d d w-f 1-f 4-f 4-f',NULL,'UTC','limited',0,3);
INSERT INTO "contests" VALUES(4,'puzzle','batsford','3304074',1,1773194400,0,'open','2026-03-10',NULL,'puzzle','2-f 8-6 6-4 6-3 5-r 5-f 7-5 5-6 5-f 1-3 3-1 d w-2 d w-r d w-1 8-1 8-2 8-2 4-2 9-4 4-5 4-f 5-4 r-5 4-1 r-4 d w-f d w-3 9-3 d d d d d w-f 2-f 7-2 7-r 2-7 r-2 d w-2 6-2 6-f 6-3 6-2 w-3 d w-2 d d w-2 d d w-f 8-f 7-8 d w-f d d w-2 d d d d w-7 w-7 d w-f 8-f d w-r r-6 d w-4 8-4 8-f d d d d w-7 d w-f w-f d d d w-2 d 2-f 1-f 9-1 9-3 9-3 d w-7 d w-f 2-f d d d w-r d w-7 d w-6 3-6 10-3 10-f 10-5 10-2 10-f 3-1 r-3 d d d w-r d w-8 w-f d w-f 1-f 9-1 9-f 9-f 9-f 4-f r-9 7-f 1-6 1-f d w-5 d w-f 2-f 1-f 2-f 1-f 4-2 4-f 1-f 4-f 1-f w-1 w-8 7-8 7-3 6-7 6-f 7-6 2-f 2-f 6-8 6-f 6-f 4-f 10-4 10-9 10-f 10-f 8-f',NULL,'UTC','unlimited',13,NULL);
INSERT INTO "contests" VALUES(5,'duel','again','56366858937831956002',1,1773403200,0,'open',NULL,NULL,'quick','7-r 7-8 9-r 10-9 1-7 8-1 8-5 8-6 8-9 d d d d d d w-4 5-4 5-7 2-7 d w-1 d d w-10 d w-f d d w-4 d d w-f d w-9 d w-6 d w-8 d d d d d d d d d d d w-r d d d d d w-3 10-3 10-2 5-2 d w-4 d w-f d d d d d w-2 9-2 9-6 d d w-f 2-f d d w-9 d w-f d d d w-1 2-1 r-2 4-2 4-f d w-f 10-f 10-1 d d d d d d d w-f d d w-2 3-2 8-3 8-f d d d w-4 w-4 10-4 d w-9 d w-5 6-5 6-5 6-f 4-6 9-4 4-7 3-4 2-f 2-f d w-10 3-10 r-3 10-3 10-f 2-f 9-f 9-f 9-f 1-f 10-2 9-8 10-f r-10 7-10 d w-f 2-5 2-f 5-f 10-f 10-f 8-2 8-f 8-4 1-10 1-f d 2-f d w-4 9-4 d w-f 10-f 10-f 5-f 6-f d w-f 6-5 6-f d d w-r r-8 d d w-r r-9',NULL,'UTC','limited',0,5);
INSERT INTO "contests" VALUES(6,'duel','again','50222412314954120807',1,1773403200,0,'open',NULL,NULL,'quick','10-2 10-f 6-3 3-1 7-9 7-6 8-6 7-2 7-2 2-7 3-r 2-6 r-2 d w-10 d d d d d d w-r d w-1 10-1 d d w-r d w-7 d d w-f 1-f d d d w-r d w-7 d w-f d w-2 d w-f d w-8 4-8 4-f d w-3 9-3 9-6 8-9 d w-f d d d w-f d w-f d w-2 d d d w-8 d w-9 10-9 10-f 7-f d d w-f d 1-7 1-f d w-9 d w-3 5-3 d d d w-f 3-f d w-4 9-4 9-5 9-1 3-f d w-3 7-1 7-f 5-f 4-f d w-f d d w-10 3-10 4-3 d d d d w-f d d w-3 d d 3-f 5-f 5-f 5-4 8-5 1-8 8-f r-1 10-3 10-f 10-f d w-f 8-f d d d w-f d d w-2 6-2 8-6 8-f d w-5 6-5 6-1 4-6 r-4 d w-1 10-1 6-10 6-4 10-4 10-f 10-6 d d w-f w-f d w-6 9-6',NULL,'UTC','limited',0,5);
INSERT INTO "contests" VALUES(7,'duel','again','37985555193913173149',1,1773403200,0,'declined',NULL,NULL,'quick','4-f 8-9 8-6 8-f 3-7 1-3 7-1 d w-r d d w-1 d d d d w-3 d d w-f 5-f d d d d w-1 d w-f d w-3 7-3 3-7 3-f 9-f r-3 10-3 10-r d w-f d w-2 9-2 9-f d w-r d w-f d d w-6 9-6 d d w-1 d w-3 d d w-r d w-6 d d d w-6 d d w-f d w-5 d d d d w-f d d w-f 10-f 2-f 7-f 5-f 2-5 2-f 9-2 9-4 5-4 6-5 6-4 d d d d d w-f d w-3 7-3 2-7 5-2 d w-5 9-5 9-10 d w-1 4-1 5-4 d d w-7 d d w-7 4-7 4-10 r-4 7-4 9-7 d w-3 3-f d w-f d d w-9 d d d d w-5 10-5 d w-9 d d w-f d w-3 d d d d d w-10 d w-5 w-5',NULL,'UTC','limited',0,7);
CREATE TABLE errands (
	name TEXT NOT NULL, 
	task VARCHAR(16) NOT NULL, 
	arose BIGINT NOT NULL, 
	due BIGINT NOT NULL, 
	contest_id BIGINT, 
	guild_id BIGINT, 
	day DATE, 
	channel_id BIGINT, 
	tries INTEGER NOT NULL, 
	version INTEGER NOT NULL, game_id BIGINT, 
	PRIMARY KEY (name)
);
INSERT INTO "errands" VALUES('reminder:3','reminder',1773381600,1773381600,3,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('card:3','card',1773144000,1773144000,3,NULL,NULL,NULL,0,1,NULL);
INSERT INTO "errands" VALUES('your-go:3','your-go',1773144000,1773144000,3,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('table:9','table',1773144010,1773144010,NULL,NULL,NULL,70,0,1,9);
INSERT INTO "errands" VALUES('reminder:5','reminder',1773381600,1773381600,5,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('card:5','card',1773144000,1773144000,5,NULL,NULL,NULL,0,1,NULL);
INSERT INTO "errands" VALUES('reminder:7','reminder',1773381600,1773381600,7,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('result:7','result',1773144000,1773144000,7,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('card:7','card',1773144000,1773144000,7,NULL,NULL,NULL,0,0,NULL);
CREATE TABLE "games" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id BIGINT, 
	player_name TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	played_at BIGINT NOT NULL, 
	proven BOOLEAN NOT NULL, 
	contest_id BIGINT, 
	revision INTEGER NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	peeks INTEGER NOT NULL, 
	hints INTEGER NOT NULL, 
	analyses INTEGER NOT NULL, 
	hinted_revision INTEGER NOT NULL, 
	best_home INTEGER NOT NULL, 
	best_down INTEGER NOT NULL, 
	best_moves INTEGER NOT NULL, 
	place INTEGER, 
	channel_id BIGINT, 
	message_id BIGINT, 
	done TEXT NOT NULL, 
	undone TEXT NOT NULL, 
	best_log TEXT NOT NULL, 
	origin VARCHAR(16) DEFAULT 'chosen' NOT NULL, 
	credit VARCHAR(16) DEFAULT 'none' NOT NULL, 
	help_elsewhere INTEGER DEFAULT '0' NOT NULL, 
	late_help INTEGER DEFAULT '0' NOT NULL, 
	listing BOOLEAN DEFAULT 0 NOT NULL, 
	kept_private BOOLEAN DEFAULT 0 NOT NULL, 
	level VARCHAR(16), 
	setup TEXT DEFAULT ('') NOT NULL, 
	guide TEXT DEFAULT ('') NOT NULL, 
	guided BOOLEAN DEFAULT 0 NOT NULL, 
	dead_from INTEGER DEFAULT '0' NOT NULL, 
	par INTEGER DEFAULT '0' NOT NULL, 
	streak INTEGER DEFAULT '0' NOT NULL, 
	secret_until BIGINT DEFAULT '0' NOT NULL, 
	came_from INTEGER DEFAULT '-1' NOT NULL, 
	handle TEXT DEFAULT ('') NOT NULL, 
	posted_as TEXT DEFAULT ('') NOT NULL, 
	hinted_at TEXT DEFAULT ('') NOT NULL, 
	past_day DATE, 
	guild_id BIGINT
);
INSERT INTO "games" VALUES(1,1,'Ann','again','1',1773144000,0,NULL,1,'won',0,0,0,-1,104,0,262,NULL,NULL,NULL,'9-f 10-8 8-1 10-8 8-1 2-7 3-1 d w-8 2-8 d d d d,w-f d d w-2 d w-1 d d d d d d w-1 7-1 10-7 10-f 1-f 9-f 9-1 10-1 d w-6 d,w-f 1-f d w-4 d w-7 d d d w-4 w-5 d,w-f d d d w-4 7-4 d w-3 w-3 d w-8 9-8 d w-8 d d w-r 1-2 d w-4 3-4 d w-5 w-5 d w-3 d d d w-7 d w-1 5-1 6-5 6-8 5-1 9-5 6-7,6-f 6-9 6-f d d d w-f d d w-6 4-6 10-4,10-f 8-10 8-5,8-f 9-5 7-9,7-f 4-9 9-7,9-f 10-3 3-f 8-3 6-f 9-1 7-9 7-9 6-9 6-f 9-1 9-f 2-5 2-f 6-f 4-f 3-2 3-f 1-6 1-f 8-1 5-8 5-10 w-6 w-1 w-4 5-9 d d r-5 w-f 2-f 9-f w-9 d,w-f d w-9 d d w-1 d,w-f,6-f,6-f d d,w-f,8-f,8-f d fh-1 w-5 d,w-f 6-f 2-f 1-f 6-1 6-f 2-f 6-f 2-f 6-f 2-f 2-f 6-f 6-f 2-f 6-f 10-6,10-f 5-f d,w-f 1-f d w-2 d w-2 d w-f 3-2 3-f 2-3 2-f 8-2 8-f 1-6 1-f 1-f 6-1 6-f 3-5 3-f 6-f d w-f d,w-f d,w-f,9-f,2-f,2-f,9-f,9-f,2-f 1-9 1-f 1-f 2-f 5-2 5-f 9-1 9-f 1-9 1-f 5-f 2-5 2-f 9-1 9-f 9-f 2-f 4-2 4-f 7-f 2-f 9-f d w-f 2-f d w-5 d,w-f d,w-f,1-f,1-f,5-f,1-f,5-f,1-f,5-f,1-f,5-f,1-f,5-f,1-f,5-f,1-f,5-f','','','chosen','won',0,0,0,0,NULL,'','',0,0,0,0,0,218,'','','',NULL,NULL);
INSERT INTO "games" VALUES(2,1,'Ann','batsford','1',1773144000,0,1,2,'resigned',0,0,0,-1,1,44,1,1,NULL,NULL,'9-f','','9-f','chosen','played',0,0,0,0,NULL,'','',0,0,0,0,0,0,'','','',NULL,NULL);
INSERT INTO "games" VALUES(3,2,'Bob','batsford','1',1773144000,0,1,1,'resigned',0,0,0,-1,0,45,0,2,NULL,NULL,'','','','chosen','played',0,0,0,0,NULL,'','',0,0,0,0,0,0,'','','',NULL,NULL);
INSERT INTO "games" VALUES(4,1,'Ann','again','81385220821296145892',1773144000,1,2,1,'open',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','played',0,0,0,0,NULL,'','',0,0,0,1,0,0,'','','',NULL,5);
INSERT INTO "games" VALUES(5,1,'Ann','again','99999999999999999999',1773144000,0,NULL,3,'open',1,0,1,-1,0,45,0,NULL,NULL,NULL,'d','d','','chosen','played',0,0,0,0,NULL,'','',0,0,0,0,0,2,'','','',NULL,NULL);
INSERT INTO "games" VALUES(6,3,'Cy','again','81385220821296145892',1773144000,1,2,2,'resigned',0,0,0,-1,52,45,0,NULL,NULL,NULL,'d','','','dealt','played',0,0,0,0,NULL,'','',0,0,0,1,0,1,'','','',NULL,6);
INSERT INTO "games" VALUES(7,4,'Dee','again','77022899131736576855',1773144000,1,3,2,'resigned',0,0,0,-1,35,13,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,0,'quick','10-f 8-7 10-9 10-f 4-r 6-r 6-4 1-4 r-1 d d w-f d d w-2 4-2 4-7 d w-5 7-5 7-f 8-7 7-3 3-8 6-3 6-2 4-7 3-4 d w-r d w-r 7-f d w-f 3-f r-3 5-f d w-4 d w-f 7-f d d d d w-f d d w-6 d w-r d w-f d d d d d w-2 2-f 5-f d d d w-f d w-9 5-9 10-5 5-4 5-1 w-1 7-1 d w-5 d w-f d w-3 d w-2 d w-f d d w-4 6-4 6-f 10-6 2-10 5-2 5-f r-5 d w-1 2-1 r-2 4-f 7-4 d d d d w-f d w-8 d d w-f 1-f w-1 d w-f d d w-5 d w-1 d w-f d d w-8 d d d d w-3 9-3 9-f 9-f d w-f d d w-5 8-5 d w-f 10-f d w-f d w-2 d w-9 w-9 w-8 w-8 d d d w-f 1-f 4-f 4-f','',0,0,0,0,0,1,'','','',NULL,6);
INSERT INTO "games" VALUES(8,3,'Cy','batsford','3304074',1773144000,1,4,0,'open',0,1,0,0,49,0,0,NULL,NULL,NULL,'','','','dealt','none',0,0,0,0,'puzzle','2-f 8-6 6-4 6-3 5-r 5-f 7-5 5-6 5-f 1-3 3-1 d w-2 d w-r d w-1 8-1 8-2 8-2 4-2 9-4 4-5 4-f 5-4 r-5 4-1 r-4 d w-f d w-3 9-3 d d d d d w-f 2-f 7-2 7-r 2-7 r-2 d w-2 6-2 6-f 6-3 6-2 w-3 d w-2 d d w-2 d d w-f 8-f 7-8 d w-f d d w-2 d d d d w-7 w-7 d w-f 8-f d w-r r-6 d w-4 8-4 8-f d d d d w-7 d w-f w-f d d d w-2 d 2-f 1-f 9-1 9-3 9-3 d w-7 d w-f 2-f d d d w-r d w-7 d w-6 3-6 10-3 10-f 10-5 10-2 10-f 3-1 r-3 d d d w-r d w-8 w-f d w-f 1-f 9-1 9-f 9-f 9-f 4-f r-9 7-f 1-6 1-f d w-5 d w-f 2-f 1-f 2-f 1-f 4-2 4-f 1-f 4-f 1-f w-1 w-8 7-8 7-3 6-7 6-f 7-6 2-f 2-f 6-8 6-f 6-f 4-f 10-4 10-9 10-f 10-f 8-f','2-f w-2 w-f w-5 w-4 w-10 w-3 w-5 w-1 w-2 w-9 w-1,w-f,8-f 10-f,10-f,6-f,5-f,6-f,w-f,w-f,8-f,2-f,8-f,1-f,2-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,5-f,6-f,8-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f',0,0,13,0,0,0,'','','3951676225',NULL,6);
INSERT INTO "games" VALUES(9,NULL,'','again','1',1773144000,0,NULL,2,'open',0,0,0,-1,1,44,2,NULL,NULL,NULL,'d,9-f d','','','shared','none',0,0,0,0,NULL,'','',0,0,0,0,0,1,'','','',NULL,NULL);
INSERT INTO "games" VALUES(10,6,'Fay','again','56366858937831956002',1773144000,1,5,2,'resigned',0,0,0,-1,36,6,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,0,'quick','7-r 7-8 9-r 10-9 1-7 8-1 8-5 8-6 8-9 d d d d d d w-4 5-4 5-7 2-7 d w-1 d d w-10 d w-f d d w-4 d d w-f d w-9 d w-6 d w-8 d d d d d d d d d d d w-r d d d d d w-3 10-3 10-2 5-2 d w-4 d w-f d d d d d w-2 9-2 9-6 d d w-f 2-f d d w-9 d w-f d d d w-1 2-1 r-2 4-2 4-f d w-f 10-f 10-1 d d d d d d d w-f d d w-2 3-2 8-3 8-f d d d w-4 w-4 10-4 d w-9 d w-5 6-5 6-5 6-f 4-6 9-4 4-7 3-4 2-f 2-f d w-10 3-10 r-3 10-3 10-f 2-f 9-f 9-f 9-f 1-f 10-2 9-8 10-f r-10 7-10 d w-f 2-5 2-f 5-f 10-f 10-f 8-2 8-f 8-4 1-10 1-f d 2-f d w-4 9-4 d w-f 10-f 10-f 5-f 6-f d w-f 6-5 6-f d d w-r r-8 d d w-r r-9','',0,0,0,0,0,1,'','','',NULL,7);
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	hash_key TEXT, 
	served_until BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE league (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	name TEXT NOT NULL, 
	days TEXT NOT NULL, 
	stars INTEGER NOT NULL, spare INTEGER DEFAULT '0' NOT NULL, was_ranked BOOLEAN, 
	PRIMARY KEY (player_id, guild_id, week)
);
INSERT INTO "league" VALUES(1,5,'2026-03-09','Ann','0 2 0 0 0 0 0',2,0,NULL);
INSERT INTO "league" VALUES(3,6,'2026-03-09','Cy','0 2 0 0 0 0 0',2,0,NULL);
CREATE TABLE movers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	handle TEXT NOT NULL, 
	has_moved BOOLEAN NOT NULL, 
	seen_revision INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL
);
INSERT INTO "movers" VALUES(1,9,5,'Eve','',1,-1,0);
INSERT INTO "movers" VALUES(3,9,6,'Fay','',1,-1,0);
CREATE TABLE nicknames (
	place_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	handle TEXT NOT NULL, 
	likeness TEXT NOT NULL, 
	PRIMARY KEY (place_id, player_id)
);
INSERT INTO "nicknames" VALUES(5,1,'Ann','','ann');
INSERT INTO "nicknames" VALUES(5,2,'Bob','','bob');
CREATE TABLE notices (
	player_id BIGINT NOT NULL, 
	contest_id BIGINT NOT NULL, 
	PRIMARY KEY (player_id, contest_id)
);
INSERT INTO "notices" VALUES(1,1);
INSERT INTO "notices" VALUES(2,1);
INSERT INTO "notices" VALUES(6,7);
CREATE TABLE outages (
	began BIGINT NOT NULL, 
	ended BIGINT NOT NULL, 
	PRIMARY KEY (began)
);
CREATE TABLE players (
	id BIGINT NOT NULL, 
	autoplay BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	display VARCHAR(16) NOT NULL, 
	variant TEXT NOT NULL, 
	current_game BIGINT, 
	last_daily DATE, 
	daily_streak INTEGER NOT NULL, 
	best_daily_streak INTEGER NOT NULL, pings BOOLEAN DEFAULT 1 NOT NULL, level VARCHAR(16) DEFAULT 'medium' NOT NULL, tips BOOLEAN DEFAULT 1 NOT NULL, tips_seen INTEGER DEFAULT '63' NOT NULL, language TEXT DEFAULT '' NOT NULL, zone TEXT DEFAULT 'UTC' NOT NULL, shared_game BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,0,0,'text','again',5,'2026-03-10',1,1,1,'medium',1,63,'','UTC',NULL);
INSERT INTO "players" VALUES(2,1,0,'standard','batsford',3,NULL,0,0,1,'medium',1,63,'','UTC',NULL);
INSERT INTO "players" VALUES(3,1,0,'standard','batsford',8,'2026-03-10',1,1,0,'easy',1,0,'de','UTC',NULL);
INSERT INTO "players" VALUES(4,1,0,'standard','batsford',7,NULL,0,0,1,'easy',1,0,'','UTC',NULL);
INSERT INTO "players" VALUES(5,1,0,'standard','batsford',NULL,NULL,0,0,1,'easy',1,0,'','UTC',9);
INSERT INTO "players" VALUES(6,1,0,'standard','batsford',10,NULL,0,0,1,'easy',1,0,'','UTC',NULL);
CREATE TABLE ready_deals (
	id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	seed TEXT NOT NULL, level VARCHAR(16), setup TEXT DEFAULT '' NOT NULL, day DATE, short BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "ready_deals" VALUES(1,'batsford',0,'9995585',NULL,'',NULL,0);
INSERT INTO "ready_deals" VALUES(2,'batsford',1,'32794172101098512942',NULL,'',NULL,0);
INSERT INTO "ready_deals" VALUES(3,'again',0,'844267',NULL,'',NULL,0);
INSERT INTO "ready_deals" VALUES(4,'again',1,'71049713789928478517',NULL,'',NULL,0);
INSERT INTO "ready_deals" VALUES(5,'batsford',0,'5047831','quick','5-1 4-5 10-4 3-9 8-3 2-5 5-2 3-8 1-6 4-1 7-4 6-7 7-8 7-f 4-2 4-10 2-6 d w-f d d w-7 3-7 d d w-f d d w-f d w-7 5-7 d d w-8 9-8 7-9 d w-f d w-r r-2 8-2 8-1 7-8 7-5 6-f d d d w-7 d w-1 6-1 6-1 d w-3 w-3 8-3 8-f 8-6 w-8 8-4 d d w-6 10-6 10-3 d w-8 d d w-4 d w-4 d d w-1 1-f 2-f d w-5 8-f d w-3 6-3 d w-r d w-f d d w-7 d w-4 9-4 d w-2 d w-r d w-2 d w-10 d w-1 d d w-f d w-8 9-8 d w-5 10-5 3-f d d w-7',NULL,0);
INSERT INTO "ready_deals" VALUES(6,'batsford',0,'690819','quick','5-f 6-f 4-6 5-8 6-5 6-f 2-f 2-f 8-6 8-f 6-10 5-3 d d d w-1 d w-8 w-8 w-1 10-1 6-10 6-3 d w-5 10-5 d w-10 d w-4 d w-f 4-f d w-2 d 3-f d w-10 d w-1 7-1 7-f 9-7 9-1 10-9 9-6 1-f d d d d d d w-f d w-1 d w-6 7-6 7-4 7-8 w-8 3-8 10-3 w-10 d w-5 3-5 d w-5 1-5 1-f 9-f 8-9 8-6 4-6 7-4 7-f 5-f 9-7 5-9 9-2 9-r 4-9 d w-9 d w-1 d d d w-3 1-3 r-1 9-1 d d d d d w-r d w-6 4-6 r-4 d d w-3 d w-4 d w-8 w-8 9-8 d w-f d w-f 5-f 2-f 7-f d w-f d w-f 2-f 3-2 3-f 7-f 7-f 3-f 8-3 8-f 7-f 2-8 2-f 8-2',NULL,0);
CREATE TABLE reminders (
	guild_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	PRIMARY KEY (guild_id, player_id)
);
INSERT INTO "reminders" VALUES(6,3,'2026-03-10');
CREATE TABLE seats (
	guild_id BIGINT NOT NULL, 
	contest_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, merit BIGINT, stars INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id, contest_id, player_id)
);
INSERT INTO "seats" VALUES(5,2,1,'Ann',-45000000000000,2);
INSERT INTO "seats" VALUES(6,2,3,'Cy',5155000000000000,2);
INSERT INTO "seats" VALUES(6,4,3,'Cy',NULL,0);
CREATE TABLE seen_copies (
	name TEXT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE server_days (
	guild_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	played BOOLEAN NOT NULL, 
	final BOOLEAN NOT NULL, 
	streak INTEGER NOT NULL, 
	channel_id BIGINT, 
	message_id BIGINT, 
	edited_at BIGINT NOT NULL, 
	refused BOOLEAN NOT NULL, zone TEXT DEFAULT 'UTC' NOT NULL, variant TEXT DEFAULT 'batsford' NOT NULL, final_at BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id, day)
);
INSERT INTO "server_days" VALUES(5,'2026-03-15',0,0,0,NULL,NULL,0,0,'UTC','batsford',1773626400);
INSERT INTO "server_days" VALUES(5,'2026-03-10',1,0,0,NULL,NULL,0,0,'UTC','batsford',1773194400);
INSERT INTO "server_days" VALUES(6,'2026-03-10',1,0,0,NULL,NULL,0,0,'UTC','again',1773194400);
INSERT INTO "server_days" VALUES(6,'2026-03-15',0,0,0,NULL,NULL,0,0,'UTC','again',1773626400);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	public_channels TEXT NOT NULL, 
	hour INTEGER NOT NULL, 
	only_variant TEXT, 
	role_id BIGINT, 
	failed_on DATE, 
	failure INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	locale TEXT NOT NULL, poster_language TEXT DEFAULT '' NOT NULL, zone TEXT DEFAULT 'UTC' NOT NULL, league_variant TEXT DEFAULT 'batsford' NOT NULL, held_day DATE, held_zone TEXT DEFAULT 'UTC' NOT NULL, held_variant TEXT DEFAULT 'batsford' NOT NULL, post_at BIGINT, settled INTEGER DEFAULT '0' NOT NULL, daily_channel_id BIGINT, posted_on DATE, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(5,'',0,NULL,NULL,NULL,0,'','','','UTC','batsford',NULL,'UTC','batsford',NULL,0,6,'2026-03-10');
INSERT INTO "servers" VALUES(6,'7 8',18,NULL,NULL,NULL,0,'fr','','','UTC','again',NULL,'UTC','batsford',NULL,1,7,'2026-03-10');
INSERT INTO "servers" VALUES(7,'',8,NULL,NULL,NULL,0,'','','','America/Los_Angeles','batsford',NULL,'UTC','batsford',NULL,9,NULL,NULL);
CREATE TABLE shared_tables (
	game_id BIGINT NOT NULL, 
	mode VARCHAR(16) NOT NULL, 
	secret BOOLEAN NOT NULL, 
	language TEXT NOT NULL, 
	is_reachable BOOLEAN NOT NULL, 
	guild_id BIGINT, 
	dealer BIGINT NOT NULL, 
	hands TEXT NOT NULL, 
	run_from INTEGER NOT NULL, 
	last_by BIGINT NOT NULL, caretaker BIGINT DEFAULT '0' NOT NULL, for_help BOOLEAN DEFAULT 0 NOT NULL, is_replaced BOOLEAN DEFAULT 0 NOT NULL, channel_id BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (game_id)
);
INSERT INTO "shared_tables" VALUES(9,'relay',0,'en',1,7,1,'1 3',0,3,0,0,0,70);
CREATE TABLE short_careers (
	player_id BIGINT NOT NULL, 
	level VARCHAR(16) NOT NULL, 
	played INTEGER NOT NULL, 
	won INTEGER NOT NULL, 
	helped INTEGER NOT NULL, 
	PRIMARY KEY (player_id, level)
);
CREATE TABLE synced_commands (
	application_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (application_id)
);
INSERT INTO "synced_commands" VALUES(900,'0000000000000000000000000000000000000000000000000000000000000000');
CREATE TABLE tallies (
	id INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	variant TEXT, 
	name TEXT NOT NULL, 
	hard_wins INTEGER NOT NULL, 
	medium_wins INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	hard_helped INTEGER NOT NULL, 
	helped_wins INTEGER NOT NULL, 
	best_home INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tallies" VALUES(1,1,5,'2026-03-10',NULL,'Ann',0,0,1,0,0,104);
INSERT INTO "tallies" VALUES(2,1,5,'2026-03',NULL,'Ann',0,0,1,0,0,104);
INSERT INTO "tallies" VALUES(3,1,5,'all',NULL,'Ann',0,0,1,0,0,104);
INSERT INTO "tallies" VALUES(4,2,5,'2026-03-10',NULL,'Bob',0,0,0,0,0,0);
INSERT INTO "tallies" VALUES(5,2,5,'2026-03',NULL,'Bob',0,0,0,0,0,0);
INSERT INTO "tallies" VALUES(6,2,5,'all',NULL,'Bob',0,0,0,0,0,0);
INSERT INTO "tallies" VALUES(7,3,6,'2026-03','again','Cy',0,0,0,0,0,52);
INSERT INTO "tallies" VALUES(8,3,6,'all','again','Cy',0,0,0,0,0,52);
CREATE TABLE titles (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	PRIMARY KEY (player_id, guild_id, week)
);
CREATE TABLE winning_lines (
	game_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	log TEXT NOT NULL, played TEXT DEFAULT '' NOT NULL, verdict TEXT DEFAULT '' NOT NULL, first_lost INTEGER, looked_harder BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id)
);
INSERT INTO "winning_lines" VALUES(5,3,1,'d 1-f 10-f 3-4 4-1 w-2 d w-6 d,w-f d w-f 3-f d w-r d w-2 4-2 d d w-1 10-1 7-10 10-5 2-10 2-f,2-f w-7 r-2 5-2 5-7 10-5 d 10-r 10-r,10-f w-f 5-3 d,w-f d w-r d d,w-f d,w-f d d d,w-f d w-4 d d d w-5 d w-f d d w-8 d d d d,w-f d d 9-8 10-9 w-f d w-2 6-2 3-f d w-2 d d,w-f 7-2 10-7 w-10 d w-8 d,w-f 4-8 d w-3 d w-1 w-1 5-1 w-6 2-f 5-f w-f 1-f 8-f w-8 w-1 r-5 w-5 6-5,6-f,3-f d,w-f,7-f w-10 w-f 6-f 1-f 8-f d w-r d w-7 d w-f 3-4 3-f r-3 8-3 d w-f d d d,w-f,4-f,2-f,2-f,7-f 7-2 7-5 8-7 8-9 8-f 8-r,8-f,4-f,2-f,w-f,4-f,4-f 7-5 w-7 6-8 d,w-f,6-f,2-f,4-f,5-f r-4 r-6 w-6 8-6 8-f w-8 10-8 r-10 9-f 6-f d d,w-f,2-f,2-f w-f 3-2 3-f 7-f 9-7 9-f,9-f 9-4 9-10 9-7,9-f,9-f,5-f,5-f,7-f,1-f,1-f,9-f,3-f 2-8,2-f,8-f,8-f,7-f 1-5,1-f,5-f,2-f,3-f,8-f 7-4,7-f,5-f,6-f,8-f 4-10,4-f,1-f 5-1,5-f,1-f,1-f,2-f,6-f,4-f,5-f,10-f,2-f 8-6,8-f,10-f,3-f,3-f,6-f,6-f,1-f,10-f','','',NULL,0);
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX seats_in_order ON seats (guild_id, contest_id, merit, player_id);
CREATE INDEX errands_by_time ON errands (due);
CREATE INDEX errands_by_contest ON errands (contest_id);
CREATE INDEX server_days_to_settle ON server_days (final, final_at);
CREATE UNIQUE INDEX one_mover ON movers (game_id, player_id);
CREATE INDEX movers_by_player ON movers (player_id);
CREATE INDEX shared_by_server ON shared_tables (guild_id);
CREATE INDEX namesakes ON nicknames (place_id, likeness);
CREATE INDEX nicknames_by_player ON nicknames (player_id);
CREATE INDEX reminders_by_player ON reminders (player_id);
CREATE UNIQUE INDEX one_tally ON tallies (player_id, guild_id, period, variant);
CREATE INDEX tallies_in_order ON tallies (guild_id, period, variant, hard_wins, medium_wins, wins, hard_helped, helped_wins, best_home, player_id);
CREATE INDEX challenges_by_challenger ON challenges (challenger_id);
CREATE INDEX challenges_by_friend ON challenges (friend_id);
CREATE INDEX contests_to_count ON contests (counted_to);
CREATE UNIQUE INDEX one_daily ON contests (day, zone, variant, kind);
CREATE INDEX contests_by_deadline ON contests (state, deadline);
CREATE INDEX contests_by_challenge ON contests (challenge_id);
CREATE INDEX shared_by_channel ON shared_tables (channel_id, game_id);
CREATE UNIQUE INDEX one_attempt ON games (player_id, contest_id);
CREATE INDEX games_by_contest ON games (contest_id);
CREATE INDEX games_by_seed ON games (seed);
CREATE INDEX games_by_deal ON games (player_id, seed);
CREATE INDEX league_in_order ON league (guild_id, week, stars, spare, player_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',10);
INSERT INTO "sqlite_sequence" VALUES('contests',7);
INSERT INTO "sqlite_sequence" VALUES('movers',3);
COMMIT;
