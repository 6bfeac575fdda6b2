-- Saved by schema version 4. Never edit it: it stands for what players have stored.
BEGIN TRANSACTION;
CREATE TABLE activity (
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	player_id BIGINT NOT NULL, 
	games INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, week, player_id)
);
INSERT INTO "activity" VALUES(800000000000000100,'2026-03-02',800000000000000001,1);
INSERT INTO "activity" VALUES(800000000000000100,'2026-03-09',800000000000000002,2);
INSERT INTO "activity" VALUES(800000000000000100,'2026-03-09',800000000000000001,4);
INSERT INTO "activity" VALUES(800000000000000100,'2026-03-09',800000000000000004,1);
INSERT INTO "activity" VALUES(800000000000000100,'2026-03-09',800000000000000003,2);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE benched (
	guild_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (guild_id, player_id)
);
INSERT INTO "benched" VALUES(800000000000000100,800000000000000004,'Dee');
INSERT INTO "benched" VALUES(800000000000000100,-306884904162268684,'');
CREATE TABLE blocks (
	player_id BIGINT NOT NULL, 
	blocked TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (player_id, blocked)
);
INSERT INTO "blocks" VALUES(800000000000000001,'f226ecb4c8d8e1901e77a1363e9db054','');
INSERT INTO "blocks" VALUES(800000000000000002,'800000000000000005','Eve');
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
INSERT INTO "careers" VALUES(800000000000000002,'again',2,1,0,0,1,104,242);
INSERT INTO "careers" VALUES(800000000000000004,'again',1,0,0,0,0,2,NULL);
INSERT INTO "careers" VALUES(800000000000000001,'again',3,0,0,0,0,2,NULL);
INSERT INTO "careers" VALUES(800000000000000003,'again',2,0,0,0,0,2,NULL);
CREATE TABLE claims (
	name TEXT NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "claims" VALUES('served',1773144300);
INSERT INTO "claims" VALUES('key:286cb255670f5d633159bd5117e7215d',4926571200);
INSERT INTO "claims" VALUES('ping:3e2c6a0a90629b54dbaca3bcfe15cf8d',1773226800);
INSERT INTO "claims" VALUES('spent:1149120004:f226ecb4c8d8e1901e77a1363e9db054',1773190800);
INSERT INTO "claims" VALUES('spent:1149120006:f226ecb4c8d8e1901e77a1363e9db054',1773399600);
INSERT INTO "claims" VALUES('spent:1149120004:4424631c385960ce913f6134dd7ae1e5',1773190800);
INSERT INTO "claims" VALUES('ping:390b44b5f2cffe4f0e1f4047f0d942b0',1773226800);
INSERT INTO "claims" VALUES('prune',1773230400);
CREATE TABLE contests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR(16) NOT NULL, 
	variant TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	deadline BIGINT NOT NULL, 
	strict BOOLEAN NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	day DATE, 
	days INTEGER NOT NULL, 
	challenger_id BIGINT, 
	challenger_name TEXT NOT NULL, 
	friend_id BIGINT, 
	friend_name TEXT NOT NULL, 
	against_bot BOOLEAN NOT NULL, 
	bot_log TEXT, 
	rematched BOOLEAN NOT NULL, 
	channel_id BIGINT, 
	message_id BIGINT, 
	unshown_changes INTEGER NOT NULL
, guild_id BIGINT, version INTEGER DEFAULT '0' NOT NULL, quiet BOOLEAN DEFAULT 0 NOT NULL, carried BOOLEAN DEFAULT 0 NOT NULL, rematch_of BIGINT, level VARCHAR(16), setup TEXT DEFAULT '' NOT NULL, language TEXT DEFAULT '' NOT NULL, counted_to BIGINT, zone TEXT DEFAULT 'UTC' NOT NULL, rules VARCHAR(16) DEFAULT 'earlier' NOT NULL, deal_ids TEXT DEFAULT '' NOT NULL, match_id BIGINT, record TEXT DEFAULT '' NOT NULL, nudges INTEGER DEFAULT '1' NOT NULL, par INTEGER DEFAULT '0' NOT NULL, edition INTEGER DEFAULT '3' NOT NULL, is_mute BOOLEAN DEFAULT 0 NOT NULL);
INSERT INTO "contests" VALUES(1149120001,'puzzle','batsford','3304074',1,1773018000,0,'closed','2026-03-08',1,NULL,'',NULL,'',0,NULL,0,NULL,NULL,0,NULL,0,0,0,NULL,'puzzle','2-f 8-6 6-4 6-3 5-r 5-f 7-5 5-6 5-f 1-3 3-1 d w-2 d w-r d w-1 8-1 8-2 8-2 4-2 9-4 4-5 4-f 5-4 r-5 4-1 r-4 d w-f d w-3 9-3 d d d d d w-f 2-f 7-2 7-r 2-7 r-2 d w-2 6-2 6-f 6-3 6-2 w-3 d w-2 d d w-2 d d w-f 8-f 7-8 d w-f d d w-2 d d d d w-7 w-7 d w-f 8-f d w-r r-6 d w-4 8-4 8-f d d d d w-7 d w-f w-f d d d w-2 d 2-f 1-f 9-1 9-3 9-3 d w-7 d w-f 2-f d d d w-r d w-7 d w-6 3-6 10-3 10-f 10-5 10-2 10-f 3-1 r-3 d d d w-r d w-8 w-f d w-f 1-f 9-1 9-f 9-f 9-f 4-f r-9 7-f 1-6 1-f d w-5 d w-f 2-f 1-f 2-f 1-f 4-2 4-f 1-f 4-f 1-f w-1 w-8 7-8 7-3 6-7 6-f 7-6 2-f 2-f 6-8 6-f 6-f 4-f 10-4 10-9 10-f 10-f 8-f','',NULL,'Europe/Berlin','unlimited','',NULL,'',1,13,4,0);
INSERT INTO "contests" VALUES(1149120002,'daily','again','10000000000000000001',1,1773104400,0,'closed','2026-03-09',1,NULL,'',NULL,'',0,NULL,0,NULL,NULL,0,NULL,0,0,0,NULL,'easy','','',NULL,'Europe/Berlin','limited','',NULL,'',1,0,4,0);
INSERT INTO "contests" VALUES(1149120003,'puzzle','batsford','5649787',1,1773104400,0,'closed','2026-03-09',1,NULL,'',NULL,'',0,NULL,0,NULL,NULL,0,NULL,0,0,0,NULL,'puzzle','4-10 5-10 2-7 1-9 d w-f 6-f d w-5 d w-f 8-f 8-1 10-8 8-6 10-f d d d d w-f 10-f 10-f 10-1 4-1 d w-5 d d w-f d w-2 9-2 9-f 8-f 4-f 8-7 8-10 5-8 d w-6 9-6 w-9 d d d w-9 d w-f d w-7 d d d w-5 d w-f d w-2 10-2 10-7 7-10 10-1 4-1 d d w-r r-4 3-4 d w-8 d w-1 d d w-1 1-f 6-f d w-4 d w-r d w-7 d d w-r d w-2 d d w-4 6-4 6-2 3-6 w-3 9-3 9-f 6-9 6-r 3-6 9-3 9-f 2-9 9-2 d d w-f d w-9 w-9 d d d w-f d w-f 4-f d w-2 d d w-1 d w-f d w-f 1-f 2-f 1-f 1-f 4-f 5-4 5-f 5-1 10-f w-10 8-10 10-3 8-1 r-8 6-8 6-f 2-f 3-f 3-f r-6 5-6 r-5 d w-f w-f 2-7 2-f 7-2 7-f 7-3 7-2 7-f 7-f 1-f 1-f 2-f 1-f 4-f 3-f','',NULL,'Europe/Berlin','unlimited','',NULL,'',1,12,4,0);
INSERT INTO "contests" VALUES(1149120004,'daily','again','10000000000000001085',1,1773190800,0,'open','2026-03-10',1,NULL,'',NULL,'',0,NULL,0,NULL,NULL,0,NULL,0,0,0,NULL,'easy','','',NULL,'Europe/Berlin','limited','',NULL,'',1,0,4,0);
INSERT INTO "contests" VALUES(1149120005,'open','again','1',0,1773399600,0,'open',NULL,3,800000000000000002,'Bob',NULL,'',0,NULL,0,800000000000000101,1456074444018548872,0,800000000000000100,0,0,1,NULL,NULL,'','en',NULL,'UTC','limited','',NULL,'',3,0,4,0);
INSERT INTO "contests" VALUES(1149120006,'open','again','10000000000000001086',1,1773399600,0,'open',NULL,3,800000000000000001,'Ann',NULL,'',0,NULL,0,800000000000000101,1456074444018548874,0,800000000000000100,5,0,0,NULL,'easy','','en',NULL,'UTC','limited','',NULL,'',1,0,4,0);
INSERT INTO "contests" VALUES(1149120007,'duel','batsford','10000000000000001012',1,1773399600,0,'declined',NULL,3,NULL,'',800000000000000001,'Ann',0,NULL,0,800000000000000101,1456074444018548898,0,800000000000000100,1,0,0,NULL,'easy','','en',NULL,'UTC','limited','',NULL,'0 0 0',1,0,4,0);
INSERT INTO "contests" VALUES(1149120008,'duel','again','10000000000000001087',1,1773399600,0,'open',NULL,3,800000000000000001,'Ann',800000000000000002,'Bob',0,NULL,0,800000000000000101,1456074444018548910,0,800000000000000100,4,0,0,NULL,'easy','','en',NULL,'UTC','limited','1149120008 1149120009',NULL,'0 0 0',1,0,4,0);
INSERT INTO "contests" VALUES(1149120009,'duel','again','10000000000000001088',1,1773399600,0,'open',NULL,3,800000000000000001,'Ann',800000000000000002,'Bob',0,NULL,0,NULL,NULL,0,800000000000000100,0,0,0,NULL,'easy','','en',NULL,'UTC','limited','1149120008 1149120009',1149120008,'',1,0,4,0);
INSERT INTO "contests" VALUES(1149120010,'duel','again','10000000000000001089',1,1773399600,0,'open',NULL,3,800000000000000002,'Bob',800000000000000004,'Dee',0,NULL,0,800000000000000101,1456074444018548939,0,800000000000000100,3,0,0,NULL,'easy','','en',NULL,'UTC','limited','',NULL,'0 0 0',0,0,4,0);
INSERT INTO "contests" VALUES(1149120011,'duel','again','10000000000000001090',1,1773399600,0,'closed',NULL,3,800000000000000003,'Cy',800000000000000001,'Ann',0,NULL,0,800000000000000101,1456074444018548969,0,800000000000000100,6,0,0,NULL,'easy','','en',NULL,'UTC','limited','1149120011 1149120012',NULL,'0 1 0',0,0,4,0);
INSERT INTO "contests" VALUES(1149120012,'duel','again','10000000000000001091',1,1773399600,0,'closed',NULL,3,800000000000000003,'Cy',800000000000000001,'Ann',0,NULL,0,NULL,NULL,0,800000000000000100,0,0,0,NULL,'easy','','en',NULL,'UTC','limited','1149120011 1149120012',1149120011,'',1,0,4,0);
INSERT INTO "contests" VALUES(1149120013,'duel','batsford','10000000000000001013',1,1773399600,0,'declined',NULL,3,800000000000000005,'Eve',800000000000000002,'Bob',0,NULL,0,800000000000000101,1456074444018549030,0,800000000000000100,1,0,0,NULL,'easy','','en',NULL,'UTC','limited','',NULL,'0 0 0',1,0,4,0);
CREATE TABLE daily_channels (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	posted_on DATE NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "daily_channels" VALUES(800000000000000100,800000000000000101,'2026-03-10');
CREATE TABLE errands (
	name TEXT NOT NULL, 
	task VARCHAR(16) NOT NULL, 
	arose BIGINT NOT NULL, 
	due BIGINT NOT NULL, 
	contest_id BIGINT, 
	guild_id BIGINT, 
	day DATE, 
	channel_id BIGINT, 
	seen_by BIGINT, 
	tries INTEGER NOT NULL, 
	version INTEGER NOT NULL, game_id BIGINT, 
	PRIMARY KEY (name)
);
INSERT INTO "errands" VALUES('reminder:1149120005','reminder',1773378000,1773378000,1149120005,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120006','reminder',1773378000,1773378000,1149120006,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120007','reminder',1773378000,1773378000,1149120007,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120008','reminder',1773378000,1773378000,1149120008,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120010','reminder',1773378000,1773378000,1149120010,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120011','reminder',1773378000,1773378000,1149120011,NULL,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "errands" VALUES('reminder:1149120013','reminder',1773378000,1773378000,1149120013,NULL,NULL,NULL,NULL,0,0,NULL);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	player_id BIGINT NOT NULL, 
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
	best_log TEXT NOT NULL
, origin VARCHAR(16) DEFAULT 'chosen' NOT NULL, credit VARCHAR(16) DEFAULT 'none' NOT NULL, help_elsewhere INTEGER DEFAULT '0' NOT NULL, late_help INTEGER DEFAULT '0' NOT NULL, listing BOOLEAN DEFAULT 0 NOT NULL, kept_private BOOLEAN DEFAULT 0 NOT NULL, level VARCHAR(16), setup TEXT DEFAULT '' NOT NULL, guide TEXT DEFAULT '' NOT NULL, guided BOOLEAN DEFAULT 0 NOT NULL, dead_from INTEGER DEFAULT '0' NOT NULL, par INTEGER DEFAULT '0' NOT NULL, streak INTEGER DEFAULT '0' NOT NULL, secret_until BIGINT DEFAULT '0' NOT NULL, came_from INTEGER DEFAULT '-1' NOT NULL, handle TEXT DEFAULT '' NOT NULL, posted_as TEXT DEFAULT '' NOT NULL, hinted_at TEXT DEFAULT '' NOT NULL, past_day DATE);
INSERT INTO "games" VALUES(1149120001,800000000000000001,'Ann','batsford','3304074',1772971200,1,1149120001,13,'won',0,0,0,-1,104,0,65,NULL,NULL,NULL,'2-f w-2 w-f w-5 w-4 w-10 w-3 w-5 w-1 w-2 w-9 w-1,w-f,8-f,10-f,10-f 6-f,5-f,6-f,w-f,w-f,8-f,2-f,8-f,1-f,2-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,5-f,6-f,8-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f','','2-f w-2 w-f w-5 w-4 w-10 w-3 w-5 w-1 w-2 w-9 w-1,w-f,8-f,10-f,10-f 6-f,5-f,6-f,w-f,w-f,8-f,2-f,8-f,1-f,2-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,8-f,1-f,2-f,4-f,5-f,6-f,8-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f','dealt','won',0,0,0,1,'puzzle','2-f 8-6 6-4 6-3 5-r 5-f 7-5 5-6 5-f 1-3 3-1 d w-2 d w-r d w-1 8-1 8-2 8-2 4-2 9-4 4-5 4-f 5-4 r-5 4-1 r-4 d w-f d w-3 9-3 d d d d d w-f 2-f 7-2 7-r 2-7 r-2 d w-2 6-2 6-f 6-3 6-2 w-3 d w-2 d d w-2 d d w-f 8-f 7-8 d w-f d d w-2 d d d d w-7 w-7 d w-f 8-f d w-r r-6 d w-4 8-4 8-f d d d d w-7 d w-f w-f d d d w-2 d 2-f 1-f 9-1 9-3 9-3 d w-7 d w-f 2-f d d d w-r d w-7 d w-6 3-6 10-3 10-f 10-5 10-2 10-f 3-1 r-3 d d d w-r d w-8 w-f d w-f 1-f 9-1 9-f 9-f 9-f 4-f r-9 7-f 1-6 1-f d w-5 d w-f 2-f 1-f 2-f 1-f 4-2 4-f 1-f 4-f 1-f w-1 w-8 7-8 7-3 6-7 6-f 7-6 2-f 2-f 6-8 6-f 6-f 4-f 10-4 10-9 10-f 10-f 8-f','',0,0,13,1,0,12,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120002,800000000000000002,'Bob','again','10000000000000000001',1773057600,1,1149120002,1,'won',0,0,0,-1,104,0,242,NULL,NULL,NULL,'1-f,4-f 8-10 9-7 d d d w-1 d w-f d w-7 w-7 5-7 5-6 9-5 9-f d d w-9 d d d w-f 4-f 10-4 10-r 10-3,10-f w-f d d,w-f 10-f 10-4 7-10 2-4 5-2 9-7 4-5 5-3 3-5 w-3 10-3 2-10 2-f r-2 3-2 3-f w-f d w-8 d d w-f d d d d w-8 d w-r d d d,w-f d d w-2 6-2 7-6 6-4 6-7,6-f 6-3 w-3 d d d w-7 d d d w-8 5-7 5-f 2-6 2-f d w-r d w-1 8-1 8-3,8-f,7-f 4-3 d w-4 6-2 d d r-6 w-1 10-1 10-1 d w-r d w-f d,w-f,9-f,7-f 9-f 9-8 7-9 7-f 7-6 7-r w-f w-10 9-f 6-f r-f d w-f 1-9 1-f w-f w-f d w-1 d d w-7 d w-6 d d d w-6 9-6 d,w-f d,w-f,2-f,2-f,2-f,6-f,w-f,6-f,2-f 1-f 3-f 1-f 1-f 3-f w-3 w-3 10-1 d d,w-f d r-10 w-9 6-1 6-f 6-f d d w-6 d w-f 5-f 7-8 7-f 8-7 8-7,8-f,1-f,3-f 1-8 1-f 6-f 2-3 2-f 6-f 9-f w-9 2-f 3-7 3-f 2-f 7-3 7-f 1-f 1-f 7-f 7-f 9-f 1-9 1-f 2-7 2-f 4-f d w-f r-f 10-f d,w-f,8-f d,w-f,3-f,3-f,8-f,3-f,5-f,6-f,8-f,3-f,6-f,7-f,9-f 7-f d,w-f,3-f,3-f,6-f,3-f,6-f,2-f,6-f,7-f,1-f,9-f,3-f','','1-f,4-f 8-10 9-7 d d d w-1 d w-f d w-7 w-7 5-7 5-6 9-5 9-f d d w-9 d d d w-f 4-f 10-4 10-r 10-3,10-f w-f d d,w-f 10-f 10-4 7-10 2-4 5-2 9-7 4-5 5-3 3-5 w-3 10-3 2-10 2-f r-2 3-2 3-f w-f d w-8 d d w-f d d d d w-8 d w-r d d d,w-f d d w-2 6-2 7-6 6-4 6-7,6-f 6-3 w-3 d d d w-7 d d d w-8 5-7 5-f 2-6 2-f d w-r d w-1 8-1 8-3,8-f,7-f 4-3 d w-4 6-2 d d r-6 w-1 10-1 10-1 d w-r d w-f d,w-f,9-f,7-f 9-f 9-8 7-9 7-f 7-6 7-r w-f w-10 9-f 6-f r-f d w-f 1-9 1-f w-f w-f d w-1 d d w-7 d w-6 d d d w-6 9-6 d,w-f d,w-f,2-f,2-f,2-f,6-f,w-f,6-f,2-f 1-f 3-f 1-f 1-f 3-f w-3 w-3 10-1 d d,w-f d r-10 w-9 6-1 6-f 6-f d d w-6 d w-f 5-f 7-8 7-f 8-7 8-7,8-f,1-f,3-f 1-8 1-f 6-f 2-3 2-f 6-f 9-f w-9 2-f 3-7 3-f 2-f 7-3 7-f 1-f 1-f 7-f 7-f 9-f 1-9 1-f 2-7 2-f 4-f d w-f r-f 10-f d,w-f,8-f d,w-f,3-f,3-f,8-f,3-f,5-f,6-f,8-f,3-f,6-f,7-f,9-f 7-f d,w-f,3-f,3-f,6-f,3-f,6-f,2-f,6-f,7-f,1-f,9-f,3-f','dealt','won',0,0,0,1,'easy','','',0,0,0,1,0,0,'Bob','','',NULL);
INSERT INTO "games" VALUES(1149120003,800000000000000001,'Ann','batsford','5649787',1773057600,1,1149120003,12,'won',0,0,0,-1,104,0,61,NULL,NULL,NULL,'w-f w-6 4-f 4-f 8-f 8-f 4-f 4-f w-4 w-5 w-5,w-f,2-f,1-f,2-f,2-f 1-f,1-f,2-f,1-f,2-f,8-f,w-f,w-f,3-f,7-f,w-f,w-f,3-f,3-f,4-f,w-f,1-f,2-f,3-f,4-f,8-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f','','w-f w-6 4-f 4-f 8-f 8-f 4-f 4-f w-4 w-5 w-5,w-f,2-f,1-f,2-f,2-f 1-f,1-f,2-f,1-f,2-f,8-f,w-f,w-f,3-f,7-f,w-f,w-f,3-f,3-f,4-f,w-f,1-f,2-f,3-f,4-f,8-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f,1-f,2-f,3-f,4-f,5-f,6-f,8-f,9-f','dealt','won',0,0,0,1,'puzzle','4-10 5-10 2-7 1-9 d w-f 6-f d w-5 d w-f 8-f 8-1 10-8 8-6 10-f d d d d w-f 10-f 10-f 10-1 4-1 d w-5 d d w-f d w-2 9-2 9-f 8-f 4-f 8-7 8-10 5-8 d w-6 9-6 w-9 d d d w-9 d w-f d w-7 d d d w-5 d w-f d w-2 10-2 10-7 7-10 10-1 4-1 d d w-r r-4 3-4 d w-8 d w-1 d d w-1 1-f 6-f d w-4 d w-r d w-7 d d w-r d w-2 d d w-4 6-4 6-2 3-6 w-3 9-3 9-f 6-9 6-r 3-6 9-3 9-f 2-9 9-2 d d w-f d w-9 w-9 d d d w-f d w-f 4-f d w-2 d d w-1 d w-f d w-f 1-f 2-f 1-f 1-f 4-f 5-4 5-f 5-1 10-f w-10 8-10 10-3 8-1 r-8 6-8 6-f 2-f 3-f 3-f r-6 5-6 r-5 d w-f w-f 2-7 2-f 7-2 7-f 7-3 7-2 7-f 7-f 1-f 1-f 2-f 1-f 4-f 3-f','',0,0,12,2,0,11,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120004,800000000000000101,'','again','2',1773057600,0,NULL,2,'resigned',0,0,0,-1,2,44,3,NULL,800000000000000101,1456074444018548808,'d,1-f,6-f','','','shared','none',0,0,0,0,NULL,'','',0,0,0,0,0,1,'','','',NULL);
INSERT INTO "games" VALUES(1149120005,800000000000000004,'Dee','again','10000000000000001085',1773140400,1,1149120004,2,'resigned',0,0,0,-1,2,44,3,NULL,NULL,NULL,'d,1-f,9-f','','d,1-f,9-f','dealt','played',0,0,0,1,'easy','','',0,0,0,1,0,1,'Dee','','',NULL);
INSERT INTO "games" VALUES(1149120007,-1149120007,'','again','10000000000000001085',0,1,1149120004,3,'resigned',0,0,0,-1,2,44,3,NULL,NULL,NULL,'d,1-f,9-f','','d,1-f,9-f','dealt','played',0,0,0,1,'easy','','',0,0,0,1,0,1,'','','',NULL);
INSERT INTO "games" VALUES(1149120008,800000000000000002,'Bob','again','1',1773140400,0,NULL,2,'resigned',0,0,0,-1,7,32,39,NULL,800000000000000101,1456074444018548867,'9-f 10-8 8-1 10-8 8-1 2-7 3-1 d w-8 2-8 d d d d,w-f d d w-2 d w-1 d d d d d d w-1 7-1 10-7 10-f 1-f 9-f 9-1 10-1 d w-6 d,w-f 1-f d w-4 d w-7 d d d w-4','','','chosen','played',0,0,0,0,NULL,'','',0,0,0,0,0,45,'','','',NULL);
INSERT INTO "games" VALUES(1149120009,800000000000000002,'Bob','again','1',1773140400,0,1149120005,0,'resigned',0,0,0,-1,7,32,39,NULL,NULL,NULL,'9-f 10-8 8-1 10-8 8-1 2-7 3-1 d w-8 2-8 d d d d,w-f d d w-2 d w-1 d d d d d d w-1 7-1 10-7 10-f 1-f 9-f 9-1 10-1 d w-6 d,w-f 1-f d w-4 d w-7 d d d w-4','','9-f 10-8 8-1 10-8 8-1 2-7 3-1 d w-8 2-8 d d d d,w-f d d w-2 d w-1 d d d d d d w-1 7-1 10-7 10-f 1-f 9-f 9-1 10-1 d w-6 d,w-f 1-f','chosen','none',0,0,0,0,NULL,'','',0,0,0,0,0,-1,'Bob','','',NULL);
INSERT INTO "games" VALUES(1149120010,-1149120010,'','again','10000000000000001086',0,1,1149120006,3,'resigned',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,1,'','','',NULL);
INSERT INTO "games" VALUES(1149120011,800000000000000002,'Bob','again','10000000000000001086',1773140400,1,1149120006,2,'resigned',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,1,'Bob','','',NULL);
INSERT INTO "games" VALUES(1149120012,800000000000000001,'Ann','again','10000000000000001087',1773140400,1,1149120008,2,'resigned',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,1,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120013,800000000000000001,'Ann','again','10000000000000001088',1773140400,1,1149120009,1,'open',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,0,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120014,800000000000000002,'Bob','again','10000000000000001087',1773140400,1,1149120008,2,'resigned',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,1,'Bob','','',NULL);
INSERT INTO "games" VALUES(1149120015,800000000000000002,'Bob','again','10000000000000001089',1773140400,1,1149120010,2,'resigned',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,1,'Bob','','',NULL);
INSERT INTO "games" VALUES(1149120016,800000000000000004,'Dee','again','10000000000000001089',1773140400,1,1149120010,1,'open',0,0,0,-1,0,45,0,NULL,NULL,NULL,'d','','','dealt','none',0,0,0,1,'easy','','',0,0,0,0,0,0,'Dee','','',NULL);
INSERT INTO "games" VALUES(1149120017,800000000000000101,'','again','3',1773140400,0,NULL,3,'open',0,0,0,-1,0,45,0,NULL,800000000000000101,1456074444018548960,'d d d','','','shared','none',0,0,0,0,NULL,'','',0,0,0,0,0,2,'','','',NULL);
INSERT INTO "games" VALUES(1149120018,800000000000000003,'Cy','again','10000000000000001090',1773140400,1,1149120011,4,'resigned',2,0,0,-1,1,44,2,2,NULL,NULL,'d,4-f','','d,4-f','dealt','played',0,0,0,1,'easy','','',0,0,0,0,0,1,'Cy','','',NULL);
INSERT INTO "games" VALUES(1149120019,800000000000000003,'Cy','again','10000000000000001091',1773140400,1,1149120012,4,'resigned',3,0,0,-1,2,43,3,NULL,NULL,NULL,'d,2-f,10-f','','d,2-f,10-f','dealt','played',0,0,0,1,'easy','','',0,0,0,0,0,1,'Cy','','',NULL);
INSERT INTO "games" VALUES(1149120020,800000000000000001,'Ann','again','10000000000000001090',1773140400,1,1149120011,2,'resigned',0,0,0,-1,1,44,2,1,NULL,NULL,'d,4-f','','d,4-f','dealt','played',0,0,0,1,'easy','','',0,0,0,0,0,1,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120021,800000000000000001,'Ann','again','10000000000000001091',1773140400,1,1149120012,2,'resigned',0,0,0,-1,2,43,3,NULL,NULL,NULL,'d,2-f,10-f','','d,2-f,10-f','dealt','played',0,0,0,1,'easy','','',0,0,0,0,0,1,'Ann','','',NULL);
INSERT INTO "games" VALUES(1149120022,800000000000000001,'Ann','again','10000000000000001085',1773140400,1,1149120004,2,'open',0,0,0,-1,2,44,3,NULL,NULL,NULL,'d,1-f,9-f d','','d,1-f,9-f','dealt','played',0,0,0,1,'easy','','',0,0,0,3,0,1,'Ann','','',NULL);
CREATE TABLE league (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	name TEXT NOT NULL, 
	days TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	PRIMARY KEY (player_id, guild_id, week)
);
INSERT INTO "league" VALUES(800000000000000001,800000000000000100,'2026-03-02','Ann','0 0 0 0 0 0 2',2);
INSERT INTO "league" VALUES(800000000000000002,800000000000000100,'2026-03-09','Bob','5 0 0 0 0 0 0',5);
INSERT INTO "league" VALUES(800000000000000001,800000000000000100,'2026-03-09','Ann','2 0 0 0 0 0 0',2);
CREATE TABLE movers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	game_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	handle TEXT NOT NULL, 
	has_moved BOOLEAN NOT NULL, 
	seen_revision INTEGER NOT NULL, 
	seen_actions INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL
);
INSERT INTO "movers" VALUES(1,1149120004,800000000000000001,'Ann','Ann',0,2,1,1773057600);
INSERT INTO "movers" VALUES(3,1149120004,800000000000000002,'Bob','Bob',1,1,1,1773057600);
INSERT INTO "movers" VALUES(8,1149120017,800000000000000001,'Ann','Ann',1,1,1,1773140400);
INSERT INTO "movers" VALUES(12,1149120017,800000000000000002,'Bob','Bob',1,2,2,1773140400);
INSERT INTO "movers" VALUES(14,1149120017,800000000000000003,'Cy','Cy',1,3,3,1773140400);
CREATE TABLE notices (
	player_id BIGINT NOT NULL, 
	contest_id BIGINT NOT NULL, is_quiet BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (player_id, contest_id)
);
INSERT INTO "notices" VALUES(800000000000000003,1149120011,0);
INSERT INTO "notices" VALUES(800000000000000005,1149120013,1);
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
INSERT INTO "players" VALUES(800000000000000001,1,0,'standard','batsford',1149120022,'2026-03-10',3,3,1,'easy',1,95,'','Europe/Berlin',NULL);
INSERT INTO "players" VALUES(800000000000000002,1,0,'standard','again',1149120015,'2026-03-09',1,1,1,'easy',1,11,'','Europe/Berlin',1149120017);
INSERT INTO "players" VALUES(800000000000000101,1,0,'standard','again',1149120017,NULL,0,0,1,'easy',1,0,'','UTC',NULL);
INSERT INTO "players" VALUES(800000000000000004,1,0,'standard','batsford',1149120016,'2026-03-10',1,1,1,'easy',1,3,'','Europe/Berlin',NULL);
INSERT INTO "players" VALUES(800000000000000003,1,0,'standard','batsford',1149120019,NULL,0,0,0,'easy',1,143,'','UTC',NULL);
INSERT INTO "players" VALUES(800000000000000005,1,0,'standard','batsford',NULL,NULL,0,0,1,'easy',1,0,'','UTC',NULL);
CREATE TABLE puzzle_careers (
	player_id BIGINT NOT NULL, 
	played INTEGER NOT NULL, 
	solved INTEGER NOT NULL, 
	helped INTEGER NOT NULL, 
	PRIMARY KEY (player_id)
);
INSERT INTO "puzzle_careers" VALUES(800000000000000001,2,2,0);
CREATE TABLE ready_deals (
	id INTEGER NOT NULL, 
	variant TEXT NOT NULL, 
	secret BOOLEAN NOT NULL, 
	seed TEXT NOT NULL, level VARCHAR(16), setup TEXT DEFAULT '' NOT NULL, day DATE, short BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "ready_deals" VALUES(1,'batsford',0,'1000','easy','',NULL,0);
INSERT INTO "ready_deals" VALUES(15,'batsford',1,'10000000000000001014','easy','',NULL,0);
INSERT INTO "ready_deals" VALUES(25,'batsford',0,'1024','medium','',NULL,0);
INSERT INTO "ready_deals" VALUES(37,'batsford',1,'10000000000000001036','medium','',NULL,0);
INSERT INTO "ready_deals" VALUES(49,'batsford',0,'1048','hard','',NULL,0);
INSERT INTO "ready_deals" VALUES(61,'batsford',1,'10000000000000001060','hard','',NULL,0);
INSERT INTO "ready_deals" VALUES(73,'again',0,'1072','easy','',NULL,0);
INSERT INTO "ready_deals" VALUES(93,'again',1,'10000000000000001092','easy','',NULL,0);
INSERT INTO "ready_deals" VALUES(97,'again',0,'1096','medium','',NULL,0);
INSERT INTO "ready_deals" VALUES(109,'again',1,'10000000000000001108','medium','',NULL,0);
INSERT INTO "ready_deals" VALUES(121,'again',0,'1120','hard','',NULL,0);
INSERT INTO "ready_deals" VALUES(133,'again',1,'10000000000000001132','hard','',NULL,0);
INSERT INTO "ready_deals" VALUES(145,'batsford',1,'3304074','puzzle','2-f 8-6 6-4 6-3 5-r 5-f 7-5 5-6 5-f 1-3 3-1 d w-2 d w-r d w-1 8-1 8-2 8-2 4-2 9-4 4-5 4-f 5-4 r-5 4-1 r-4 d w-f d w-3 9-3 d d d d d w-f 2-f 7-2 7-r 2-7 r-2 d w-2 6-2 6-f 6-3 6-2 w-3 d w-2 d d w-2 d d w-f 8-f 7-8 d w-f d d w-2 d d d d w-7 w-7 d w-f 8-f d w-r r-6 d w-4 8-4 8-f d d d d w-7 d w-f w-f d d d w-2 d 2-f 1-f 9-1 9-3 9-3 d w-7 d w-f 2-f d d d w-r d w-7 d w-6 3-6 10-3 10-f 10-5 10-2 10-f 3-1 r-3 d d d w-r d w-8 w-f d w-f 1-f 9-1 9-f 9-f 9-f 4-f r-9 7-f 1-6 1-f d w-5 d w-f 2-f 1-f 2-f 1-f 4-2 4-f 1-f 4-f 1-f w-1 w-8 7-8 7-3 6-7 6-f 7-6 2-f 2-f 6-8 6-f 6-f 4-f 10-4 10-9 10-f 10-f 8-f',NULL,0);
INSERT INTO "ready_deals" VALUES(157,'again',1,'9132203','puzzle','2-6 1-2 2-5 d d d w-8 d d d w-f d w-f d w-f d d w-6 8-6 8-f 6-8 8-1 5-8 10-5 9-10 8-3 10-8 10-2 10-2 10-1 d w-r d w-3 7-3 d d d d w-f 10-f 10-9 10-3 6-10 6-r d w-1 d w-f d d d d d w-7 d d d 7-f d d w-10 d d d w-10 8-10 9-8 8-2 8-1 8-f 9-f 9-f 9-f 3-9 5-8 5-1 9-4 3-8 7-3 7-3 7-f 10-7 6-f 5-7 w-9 6-2 4-f 1-f 1-f 3-5 3-f 5-3 1-f r-5 7-5 7-1 7-1 1-f r-7 w-7 d w-7 9-7 9-2 9-f 3-2 d w-2 d w-f d w-3 4-3 4-f d w-r r-9 d w-f 6-f 2-f 5-f d d d w-f d d w-6 d w-f 2-f 2-f 4-f 4-8 w-8 2-f 2-f d w-f d w-f d w-5 d w-2 2-f d w-f 5-f d d d d w-f w-f 3-f 3-f 5-1 5-f 1-f 1-5 1-f 2-f 5-1 5-f 7-f 10-7 d w-f 3-2 3-f d w-8 d 2-3 2-f d d w-f 3-f d w-2 d w-f 1-f 3-f 1-f 1-f 3-f 3-f 5-f 7-5 7-f 7-f w-7 3-f 7-f 8-3 8-f 2-8 2-f 7-f 7-f d w-f 3-f 1-f w-3 8-f 1-f 1-f 8-f 1-f 3-2 3-f 8-f 6-f 9-f d w-f d',NULL,0);
CREATE TABLE seats (
	guild_id BIGINT NOT NULL, 
	contest_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, merit BIGINT, 
	PRIMARY KEY (guild_id, contest_id, player_id)
);
INSERT INTO "seats" VALUES(800000000000000100,1149120001,800000000000000001,'Ann',10399999999999987);
INSERT INTO "seats" VALUES(800000000000000100,1149120002,800000000000000002,'Bob',10399999999999758);
INSERT INTO "seats" VALUES(800000000000000100,1149120003,800000000000000001,'Ann',10399999999999988);
INSERT INTO "seats" VALUES(800000000000000100,1149120004,800000000000000004,'Dee',155999999999997);
INSERT INTO "seats" VALUES(800000000000000100,1149120004,-1149120007,'',155999999999997);
INSERT INTO "seats" VALUES(800000000000000100,1149120004,800000000000000001,'Ann',155999999999997);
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
INSERT INTO "server_days" VALUES(800000000000000100,'2026-03-08',1,1,1,800000000000000101,1456074443980800041,1773144000,0,'Europe/Berlin','again',1773018000);
INSERT INTO "server_days" VALUES(800000000000000100,'2026-03-09',1,1,2,800000000000000101,1456074444018548760,1773144000,0,'Europe/Berlin','again',1773104400);
INSERT INTO "server_days" VALUES(800000000000000100,'2026-03-15',0,0,0,NULL,NULL,0,0,'Europe/Berlin','again',1773622800);
INSERT INTO "server_days" VALUES(800000000000000100,'2026-03-10',1,0,0,800000000000000101,1456074444018548818,1773144000,0,'Europe/Berlin','again',1773190800);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	public_channels TEXT NOT NULL, 
	hour INTEGER NOT NULL, 
	only_variant TEXT, 
	role_id BIGINT, 
	failed_on DATE, 
	failure INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	locale TEXT NOT NULL, poster_language TEXT DEFAULT '' NOT NULL, zone TEXT DEFAULT 'UTC' NOT NULL, league_variant TEXT DEFAULT 'batsford' NOT NULL, held_day DATE, held_zone TEXT DEFAULT 'UTC' NOT NULL, held_variant TEXT DEFAULT 'batsford' NOT NULL, post_at BIGINT, settled INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(800000000000000100,'',8,'again',NULL,NULL,0,'','','en','Europe/Berlin','batsford',NULL,'UTC','batsford',1773212400,15);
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
	last_by BIGINT NOT NULL, caretaker BIGINT DEFAULT '0' NOT NULL, for_help BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id)
);
INSERT INTO "shared_tables" VALUES(1149120004,'anyone',0,'en',1,800000000000000100,1,'3',0,1,0,0);
INSERT INTO "shared_tables" VALUES(1149120017,'anyone',0,'en',1,800000000000000100,8,'8 12 14',0,14,0,0);
CREATE TABLE synced_commands (
	application_id BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (application_id)
);
INSERT INTO "synced_commands" VALUES(1456074443980800000,'1b94c93006fd834582f3b43ad65c710cf062e2adcbf156db28e29bfe7c4ef048');
CREATE TABLE tallies (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	period TEXT NOT NULL, 
	name TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	helped_wins INTEGER NOT NULL, 
	best_home INTEGER NOT NULL, hard_wins INTEGER DEFAULT '0' NOT NULL, medium_wins INTEGER DEFAULT '0' NOT NULL, hard_helped INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (player_id, guild_id, period)
);
INSERT INTO "tallies" VALUES(800000000000000002,800000000000000100,'2026-03-09:again','Bob',1,0,104,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000002,800000000000000100,'2026-03:again','Bob',1,0,104,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000002,800000000000000100,'all:again','Bob',1,0,104,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000004,800000000000000100,'2026-03-10:again','Dee',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000004,800000000000000100,'2026-03:again','Dee',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000004,800000000000000100,'all:again','Dee',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000001,800000000000000100,'2026-03-10:again','Ann',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000001,800000000000000100,'2026-03:again','Ann',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000001,800000000000000100,'all:again','Ann',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000003,800000000000000100,'2026-03-10:again','Cy',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000003,800000000000000100,'2026-03:again','Cy',0,0,2,0,0,0);
INSERT INTO "tallies" VALUES(800000000000000003,800000000000000100,'all:again','Cy',0,0,2,0,0,0);
CREATE TABLE titles (
	player_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	week DATE NOT NULL, 
	PRIMARY KEY (player_id, guild_id, week)
);
INSERT INTO "titles" VALUES(800000000000000001,800000000000000100,'2026-03-02');
CREATE TABLE winning_lines (
	game_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	start INTEGER NOT NULL, 
	log TEXT NOT NULL, played TEXT DEFAULT '' NOT NULL, verdict TEXT DEFAULT '' NOT NULL, first_lost INTEGER, looked_harder BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (game_id)
);
CREATE INDEX games_by_deal ON games (player_id, seed);
CREATE UNIQUE INDEX one_attempt ON games (player_id, contest_id);
CREATE INDEX games_by_contest ON games (contest_id);
CREATE INDEX contests_by_friend ON contests (friend_id);
CREATE INDEX contests_to_show ON contests (unshown_changes);
CREATE INDEX contests_by_challenger ON contests (challenger_id);
CREATE INDEX contests_by_deadline ON contests (state, deadline);
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX daily_channels_by_post ON daily_channels (posted_on);
CREATE INDEX seats_in_order ON seats (guild_id, contest_id, merit, player_id);
CREATE INDEX tallies_in_order ON tallies (guild_id, period, hard_wins, medium_wins, wins, hard_helped, helped_wins, best_home, player_id);
CREATE INDEX errands_by_time ON errands (due);
CREATE INDEX league_in_order ON league (guild_id, week, points, player_id);
CREATE INDEX contests_to_count ON contests (counted_to);
CREATE INDEX errands_by_contest ON errands (contest_id);
CREATE INDEX games_by_seed ON games (seed);
CREATE UNIQUE INDEX one_daily ON contests (day, zone, variant, kind);
CREATE INDEX server_days_to_settle ON server_days (final, final_at);
CREATE UNIQUE INDEX one_mover ON movers (game_id, player_id);
CREATE INDEX movers_by_player ON movers (player_id);
CREATE INDEX shared_by_server ON shared_tables (guild_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1149120022);
INSERT INTO "sqlite_sequence" VALUES('contests',1149120013);
INSERT INTO "sqlite_sequence" VALUES('movers',15);
COMMIT;
