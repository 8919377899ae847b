-- A journal as format 1 stores it. Every later version has to open this.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(2,0,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,1,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,2,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,3,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,4,'["Looked", {"place": "c2"}]');
INSERT INTO "entries" VALUES(2,5,'["Played", {"move": "3 views c2 c1"}]');
INSERT INTO "entries" VALUES(2,6,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,7,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,8,'["Played", {"move": "2 robs 1"}]');
INSERT INTO "entries" VALUES(2,9,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,10,'["Slipped", {"one": 3, "other": "c3"}]');
INSERT INTO "entries" VALUES(2,11,'["Doubted", {"places": ["c1", "c2"]}]');
INSERT INTO "entries" VALUES(2,12,'["WentOn", {}]');
INSERT INTO "entries" VALUES(2,13,'["Talked", {"seconds": 2}]');
INSERT INTO "entries" VALUES(2,14,'["Asked", {"lap": 1, "seat": 1}]');
INSERT INTO "entries" VALUES(2,15,'["Voted", {"seat": 2, "target": 1}]');
INSERT INTO "entries" VALUES(2,16,'["Voted", {"seat": 3, "target": 1}]');
INSERT INTO "entries" VALUES(2,17,'["Asked", {"lap": 1, "seat": 2}]');
INSERT INTO "entries" VALUES(2,18,'["Voted", {"seat": 1, "target": 2}]');
INSERT INTO "entries" VALUES(2,19,'["Counted", {}]');
INSERT INTO "entries" VALUES(2,20,'["Recalled", {}]');
INSERT INTO "entries" VALUES(2,21,'["Asked", {"lap": 1, "seat": 1}]');
INSERT INTO "entries" VALUES(2,22,'["Voted", {"seat": 2, "target": 1}]');
INSERT INTO "entries" VALUES(2,23,'["Leaving", {"seat": 3}]');
INSERT INTO "entries" VALUES(2,24,'["Reseated", {"seat": 2, "pod": 7}]');
CREATE TABLE games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    setup TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    teams TEXT,
    record TEXT
);
INSERT INTO "games" VALUES(1,'2026-12-25T06:28:36+00:00','{"deal": {"game": "one-night", "seats": ["werewolf", "robber", "seer"], "center": ["villager", "tanner", "hunter"], "options": [], "names": []}, "pods": [1, 2, 3, 14, 15, 16], "uids": ["04a23b1abc26ec", "04a23b1a90b742", "04a23b1ab05356", "04a23b1acaa1fc", "04a23b1aba1259", "04a23b1a4ad78c"], "moves": "cards", "pace": "normal", "day_minutes": 5, "seed": 211008047342628}',0,'one-night',3,'village','format = 1
game = "one-night"
seats = ["werewolf", "robber", "seer"]
center = ["villager", "tanner", "hunter"]

[table]
date = "2026-12-25T06:28:36+00:00"
mode = "cards"

[[rounds]]
day = ["1 votes 2", "2 votes 1", "3 votes 1"]
');
INSERT INTO "games" VALUES(2,'2026-12-25T06:28:36+00:00','{"deal": {"game": "one-night", "seats": ["werewolf", "robber", "seer"], "center": ["villager", "tanner", "hunter"], "options": [], "names": []}, "pods": [1, 2, 3, 14, 15, 16], "uids": ["04a23b1abc26ec", "04a23b1a90b742", "04a23b1ab05356", "04a23b1acaa1fc", "04a23b1aba1259", "04a23b1a4ad78c"], "moves": "cards", "pace": "normal", "day_minutes": 5, "seed": 204299537471539}',1,'one-night',3,NULL,NULL);
CREATE INDEX open_games ON games (number) WHERE open;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
