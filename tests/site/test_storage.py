import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from config.secret_key import stored_secret_key
from config.static_version import static_version


def test_processes_that_start_together_share_one_private_key(tmp_path):
    path, together = tmp_path / "secret_key", Barrier(8)

    def start(_):
        together.wait()
        return stored_secret_key(path)

    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(start, range(8)))

    assert len(key) >= 50
    assert list(tmp_path.iterdir()) == [path]
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\0" * 67, "key".encode("utf-16")])
def test_a_damaged_key_is_refused_and_left_as_it_is(tmp_path, content):
    (path := tmp_path / "secret_key").write_bytes(content)

    with pytest.raises(ImproperlyConfigured, match="secret_key is empty or damaged"):
        stored_secret_key(path)

    assert path.read_bytes() == content


def test_the_static_version_follows_content_and_names_but_not_dates(tmp_path):
    script = tmp_path / "lane.js"
    script.write_text("one")
    first = static_version(tmp_path)

    os.utime(script, (0, 0))
    assert static_version(tmp_path) == first

    script.write_text("two")
    edited = static_version(tmp_path)
    script.rename(tmp_path / "other.js")
    assert len({first, edited, static_version(tmp_path)}) == 3


def test_commits_are_durable_and_writers_queue(db):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
            assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
            assert connection.transaction_mode == "IMMEDIATE"
        else:
            assert cursor.execute("SHOW synchronous_commit").fetchone() == ("on",)
