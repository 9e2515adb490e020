from tests import migrated


def test_a_template_is_made_once_and_again_when_a_migration_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(migrated, "ROOT", tmp_path)
    monkeypatch.setattr(migrated, "CACHE", tmp_path / "cache")
    migration = tmp_path / "games/apps/tables/migrations/0001_initial.py"
    migration.parent.mkdir(parents=True)
    built = []

    def build(folder):
        folder.mkdir()
        built.append(migration.read_text())

    for text in ("one", "one", "two"):
        migration.write_text(text)
        migrated.template.cache_clear()  # As in a new run.
        assert migrated.template("database", build).is_dir()
    assert built == ["one", "two"]
