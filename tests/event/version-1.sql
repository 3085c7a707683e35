PRAGMA application_id = 1349477485;
PRAGMA user_version = 1;
CREATE TABLE link (key TEXT PRIMARY KEY, role TEXT NOT NULL);
INSERT INTO link VALUES ('0f6c1d5e8a9b4c7d2e3f405162738495', 'organiser');
