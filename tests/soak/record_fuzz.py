"""Mutate valid records of every game. `python -m tests.soak.record_fuzz` runs the full trial."""

import io
import json
import random
from collections import Counter
from pathlib import Path

from firmware_host.storage import records
from firmware_host.util.errors import InputError

SAMPLES_DIRECTORY = Path(__file__).parent / "records"
EDGE_VALUES = [None, True, -1, 0, 1, 2, 5, 33, 10**39, 0.5, 1e308, "", "\ud800", [], [[]], [0], {}]
EDGE_BYTES = [b"\0", b"\xff", b'"', b"\\", b"[" * 30, b"}", b"\n", b",", b"NaN", b"e999", b"9" * 50]


def mutate_record(record, rng):
    lines = [json.loads(line) for line in record.splitlines()]
    for _ in range(rng.randint(0, 2)):
        line = rng.choice([lines[0], rng.choice(lines)])
        key = rng.choice(list(rng.choice([line, line, rng.choice(lines)])))
        value = rng.choice(EDGE_VALUES)
        if isinstance(line.get(key), list) and line[key] and rng.random() < 0.5:
            value = [*line[key][1:], value]
        line[key] = value
    if rng.random() < 0.2:
        lines.insert(rng.randrange(len(lines)) + 1, rng.choice(lines))
    data = records.serialize_record(lines[0], lines[1:]).encode()
    if rng.random() < 0.4:
        offset = rng.randrange(len(data))
        data = data[:offset] + rng.choice(EDGE_BYTES) + data[offset + rng.choice([0, 1, 9, 9999]) :]
    return data


def fuzz_records(count, seed=0):
    rng, outcomes = random.Random(seed), Counter()
    samples = [path.read_text() for path in sorted(SAMPLES_DIRECTORY.iterdir())]
    for _ in range(count):
        data = mutate_record(rng.choice(samples), rng)
        try:
            result = records.replay_record(io.BytesIO(data), "record")
            json.dumps([result.summary, result.standing], allow_nan=False)
            outcomes["scored"] += 1
        except InputError as error:
            assert str(error).isprintable() and len(str(error)) < 400, data
            outcomes["refused"] += 1
        except Exception as error:
            raise AssertionError(data) from error
    return outcomes


if __name__ == "__main__":
    print(f"Mutated records: {dict(fuzz_records(20_000))}; no other error")
