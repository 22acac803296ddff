BEGIN TRANSACTION;
CREATE TABLE crops (
        key TEXT PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, jpeg BLOB NOT NULL);
INSERT INTO "crops" VALUES('76363b8b3e4416b51fb9',2,X'3434343233362F30');
INSERT INTO "crops" VALUES('c7177982819c45da8099',2,X'3434343233362F31');
INSERT INTO "crops" VALUES('dbfa5d4df0a9761bf0da',2,X'3434343233362F32');
INSERT INTO "crops" VALUES('75a411761ff5dba339a4',2,X'3434343233362F33');
INSERT INTO "crops" VALUES('bfdf9dc69105a461232d',2,X'3434343233362F34');
INSERT INTO "crops" VALUES('36818ded79d6fa9b7858',2,X'3434343233362F35');
INSERT INTO "crops" VALUES('f461cb798f70ce84d2e4',2,X'3132332F30');
INSERT INTO "crops" VALUES('63b2f3a939d48b681fd8',2,X'3132332F31');
INSERT INTO "crops" VALUES('d81f8ff6e4d553a6534f',2,X'3132332F32');
INSERT INTO "crops" VALUES('9004efc9b7c1ef53d5e9',2,X'3132333434362F30');
INSERT INTO "crops" VALUES('5705e6c4145f2bd22215',2,X'3132333434362F31');
INSERT INTO "crops" VALUES('3e3114f27396d32bd2c7',2,X'3132333434362F32');
INSERT INTO "crops" VALUES('9e77d0b8f3e2e633d35a',2,X'3132333434362F33');
INSERT INTO "crops" VALUES('eeba5f2b9881baa27ff5',2,X'3132333434362F34');
INSERT INTO "crops" VALUES('c785026c9b0daf9bbef1',2,X'3132333434362F35');
INSERT INTO "crops" VALUES('d0950d02bcd5b9e3f24b',2,X'35323233342F30');
INSERT INTO "crops" VALUES('c0bed660d7ba1c4c3d13',2,X'35323233342F31');
INSERT INTO "crops" VALUES('f1de796823bc4a6c47bc',2,X'35323233342F32');
INSERT INTO "crops" VALUES('67062f70b353d40f7cb7',2,X'35323233342F33');
INSERT INTO "crops" VALUES('23d043ac6b03e958d870',2,X'35323233342F34');
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, start TEXT NOT NULL, summary TEXT);
INSERT INTO "games" VALUES(1,1.79820944486154270171e+09,'{"format": 1, "players": ["A", "B"], "rules": {"dice": 5, "target": 1000, "opening": 1000, "turn_minimum": 0, "roll_on": true, "hot_dice_must_roll": true, "straight": 1000, "high_straight": 0, "three_ones": 1000, "of_a_kind": [], "of_a_kind_flat": [], "three_pairs": 0, "three_pairs_rise": false, "four_and_pair": 0, "two_triples": 0, "winning_kind": 0, "finish": "first", "three_busts": 0, "odd_die": true, "bust_word": "Bust"},
 "moves": [

]}
','{"rules":{"dice":5,"target":1000,"opening":1000,"turn_minimum":0,"roll_on":true,"hot_dice_must_roll":true,"straight":1000,"high_straight":0,"three_ones":1000,"of_a_kind":[],"of_a_kind_flat":[],"three_pairs":0,"three_pairs_rise":false,"four_and_pair":0,"two_triples":0,"winning_kind":0,"finish":"first","three_busts":0,"odd_die":true,"bust_word":"Bust"},"players":[{"name":"A","total":1000,"won":true,"turns":1,"banked":1000,"best":1000,"busts":0,"roll_ons":0,"rolled_on":0},{"name":"B","total":0,"won":false,"turns":0,"banked":0,"best":0,"busts":0,"roll_ons":0,"rolled_on":0}]}');
INSERT INTO "games" VALUES(2,1.79820944488103055952e+09,'{"format": 1, "players": ["A", "B", "C"], "rules": {"dice": 6, "target": 10000, "opening": 0, "turn_minimum": 0, "roll_on": true, "hot_dice_must_roll": true, "straight": 1000, "high_straight": 0, "three_ones": 1000, "of_a_kind": [], "of_a_kind_flat": [], "three_pairs": 0, "three_pairs_rise": false, "four_and_pair": 0, "two_triples": 0, "winning_kind": 0, "finish": "first", "three_busts": 0, "odd_die": false, "bust_word": "Bust"},
 "moves": [

]}
',NULL);
CREATE TABLE log (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        at REAL NOT NULL, entry TEXT NOT NULL);
INSERT INTO "log" VALUES(1,1,1.79820944486967587466e+09,'{"kind":"change","label":"the throw 1 1 2 3 4","splice":{"start":0,"stop":0,"lines":[{"move":{"roll":[1,1,2,3,4],"odd":1,"player":0},"why":"guessed","seen":{"id":1,"dice":[{"value":1,"colour":[45.0,60.0,40.0],"crop":"9485ec5de19f293c3861","read_as":1},{"value":1,"colour":[85.0,0.0,5.0],"crop":"53f618c956dc0dc6d167","read_as":1},{"value":2,"colour":[85.0,0.0,5.0],"crop":"b38aab0c0c08b953a507","read_as":2},{"value":3,"colour":[85.0,0.0,5.0],"crop":"905db3587ff6fc8218dc","read_as":3},{"value":4,"colour":[85.0,0.0,5.0],"crop":"0fed3c4a9fa47769fee1","read_as":4}],"odd":0},"certain":true}]}}');
INSERT INTO "log" VALUES(2,1,1.7982094448741514683e+09,'{"kind":"change","label":"A''s bank of 1,000","splice":{"start":1,"stop":1,"lines":[{"move":{"keep":[1,1],"odd":1},"why":"guessed"},{"move":{"bank":true}}]}}');
INSERT INTO "log" VALUES(3,2,1.79820944489186620714e+09,'{"kind":"change","label":"the throw 2 3 4 4 4 6","splice":{"start":0,"stop":0,"lines":[{"move":{"roll":[4,4,4,2,3,6],"player":0},"why":"guessed","seen":{"id":1,"dice":[{"value":4,"crop":"76363b8b3e4416b51fb9","read_as":4},{"value":4,"crop":"c7177982819c45da8099","read_as":4},{"value":4,"crop":"dbfa5d4df0a9761bf0da","read_as":4},{"value":2,"crop":"75a411761ff5dba339a4","read_as":2},{"value":3,"crop":"bfdf9dc69105a461232d","read_as":3},{"value":6,"crop":"36818ded79d6fa9b7858","read_as":6}],"lying":0,"side":10.0},"certain":true}]}}');
INSERT INTO "log" VALUES(4,2,1.79820944490158510209e+09,'{"kind":"change","label":"the throw 1 2 3","splice":{"start":1,"stop":1,"lines":[{"move":{"keep":[4,4,4]},"why":"seen"},{"move":{"roll":[1,2,3]},"why":"seen","seen":{"id":2,"dice":[{"value":1,"crop":"f461cb798f70ce84d2e4","read_as":1},{"value":2,"crop":"63b2f3a939d48b681fd8","read_as":2},{"value":3,"crop":"d81f8ff6e4d553a6534f","read_as":3}],"stayed":[4,4,4],"lying":3}}]}}');
INSERT INTO "log" VALUES(5,2,1.79820944491204738613e+09,'{"kind":"change","label":"giving 1 2 3 to B","splice":{"start":2,"stop":3,"lines":[{"move":{"bank":true},"why":"seen"},{"move":{"roll":[1,2,3],"player":1},"why":"seen","seen":{"id":2,"dice":[{"value":1,"crop":"f461cb798f70ce84d2e4","read_as":1},{"value":2,"crop":"63b2f3a939d48b681fd8","read_as":2},{"value":3,"crop":"d81f8ff6e4d553a6534f","read_as":3}],"stayed":[4,4,4],"lying":3,"by":1},"certain":true}]}}');
INSERT INTO "log" VALUES(6,2,1.79820944491951322562e+09,'{"kind":"change","label":"B''s bank of 500","splice":{"start":4,"stop":4,"lines":[{"move":{"keep":[1]},"why":"guessed"},{"move":{"bank":true}}]}}');
INSERT INTO "log" VALUES(7,2,1.79820944492389416698e+09,'{"kind":"undo"}');
INSERT INTO "log" VALUES(8,2,1.7982094449311704636e+09,'{"kind":"redo"}');
INSERT INTO "log" VALUES(9,2,1.79820944493997573847e+09,'{"kind":"change","label":"the throw 1 2 3 4 4 6","splice":{"start":6,"stop":6,"lines":[{"move":{"roll":[1,2,3,4,4,6],"player":2},"why":"guessed","seen":{"id":3,"dice":[{"value":1,"crop":"9004efc9b7c1ef53d5e9","read_as":1},{"value":2,"sure":false,"runner_up":3,"crop":"5705e6c4145f2bd22215","read_as":2},{"value":3,"crop":"3e3114f27396d32bd2c7","read_as":3},{"value":4,"crop":"9e77d0b8f3e2e633d35a","read_as":4},{"value":4,"crop":"eeba5f2b9881baa27ff5","read_as":4},{"value":6,"crop":"c785026c9b0daf9bbef1","read_as":6}]},"certain":true}]}}');
INSERT INTO "log" VALUES(10,2,1.79820944494308614732e+09,'{"kind":"change","label":"changing a turn to 0","splice":{"start":2,"stop":7,"lines":[{"move":{"score":0,"left":3}}],"queue":[{"lines":[{"move":{"roll":[1,2,3],"player":1},"why":"seen","seen":{"id":2,"dice":[{"value":1,"crop":"f461cb798f70ce84d2e4","read_as":1},{"value":2,"crop":"63b2f3a939d48b681fd8","read_as":2},{"value":3,"crop":"d81f8ff6e4d553a6534f","read_as":3}],"stayed":[4,4,4],"lying":3,"by":1},"certain":true},{"move":{"keep":[1]},"why":"guessed"},{"move":{"bank":true}}],"as_played":{"score":500,"left":2,"stands":true,"player":1},"finished":true,"name":"B"},{"lines":[{"move":{"roll":[1,2,3,4,4,6],"player":2},"why":"guessed","seen":{"id":3,"dice":[{"value":1,"crop":"9004efc9b7c1ef53d5e9","read_as":1},{"value":2,"sure":false,"runner_up":3,"crop":"5705e6c4145f2bd22215","read_as":2},{"value":3,"crop":"3e3114f27396d32bd2c7","read_as":3},{"value":4,"crop":"9e77d0b8f3e2e633d35a","read_as":4},{"value":4,"crop":"eeba5f2b9881baa27ff5","read_as":4},{"value":6,"crop":"c785026c9b0daf9bbef1","read_as":6}]},"certain":true}],"as_played":{"score":100,"stands":true,"player":2},"finished":false,"name":"C"}]}}');
INSERT INTO "log" VALUES(11,2,1.79820944495597028738e+09,'{"kind":"change","label":"the throw 2 2 3 4 5","splice":{"start":3,"stop":3,"queue":[{"lines":[{"move":{"roll":[1,2,3],"player":1},"why":"seen","seen":{"id":2,"dice":[{"value":1,"crop":"f461cb798f70ce84d2e4","read_as":1},{"value":2,"crop":"63b2f3a939d48b681fd8","read_as":2},{"value":3,"crop":"d81f8ff6e4d553a6534f","read_as":3}],"stayed":[4,4,4],"lying":3,"by":1},"certain":true},{"move":{"keep":[1]},"why":"guessed"},{"move":{"bank":true}}],"as_played":{"score":500,"left":2,"stands":true,"player":1},"finished":true,"name":"B"},{"lines":[{"move":{"roll":[1,2,3,4,4,6],"player":2},"why":"guessed","seen":{"id":3,"dice":[{"value":1,"crop":"9004efc9b7c1ef53d5e9","read_as":1},{"value":2,"sure":false,"runner_up":3,"crop":"5705e6c4145f2bd22215","read_as":2},{"value":3,"crop":"3e3114f27396d32bd2c7","read_as":3},{"value":4,"crop":"9e77d0b8f3e2e633d35a","read_as":4},{"value":4,"crop":"eeba5f2b9881baa27ff5","read_as":4},{"value":6,"crop":"c785026c9b0daf9bbef1","read_as":6}]},"certain":true}],"as_played":{"score":100,"stands":true,"player":2},"finished":false,"name":"C"},{"id":4,"dice":[{"value":5,"crop":"d0950d02bcd5b9e3f24b","read_as":5},{"value":2,"crop":"c0bed660d7ba1c4c3d13","read_as":2},{"value":2,"crop":"f1de796823bc4a6c47bc","read_as":2},{"value":3,"crop":"67062f70b353d40f7cb7","read_as":3},{"value":4,"crop":"23d043ac6b03e958d870","read_as":4}]}]}}');
CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL);
INSERT INTO "settings" VALUES(1,'{"state":13,"live":2,"last_players":["A","B","C"],"last_rules":{"dice":6,"target":10000,"opening":0,"turn_minimum":0,"roll_on":true,"hot_dice_must_roll":true,"straight":1000,"high_straight":0,"three_ones":1000,"of_a_kind":[],"of_a_kind_flat":[],"three_pairs":0,"three_pairs_rise":false,"four_and_pair":0,"two_triples":0,"winning_kind":0,"finish":"first","three_busts":0,"odd_die":false,"bust_word":"Bust"},"saved_rules":{"Ours":{"dice":6,"target":10000,"opening":0,"turn_minimum":0,"roll_on":true,"hot_dice_must_roll":true,"straight":1000,"high_straight":0,"three_ones":1000,"of_a_kind":[],"of_a_kind_flat":[],"three_pairs":0,"three_pairs_rise":false,"four_and_pair":0,"two_triples":0,"winning_kind":0,"finish":"first","three_busts":0,"odd_die":false,"bust_word":"Bust"}},"colours":{"A":0,"B":1,"C":2},"coached":{"A":"odds"},"caller":"tablet","use_sides":true}');
CREATE INDEX log_by_game ON log (game);
CREATE INDEX crops_by_game ON crops (game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 1;
