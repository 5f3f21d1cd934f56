from collections import Counter

from firmware_host.rules.chance import Chance


def iter_numbers(rng, limit, count):
    for _ in range(count):
        number, rng = rng.draw_below(limit)
        yield number


def test_output_matches_splitmix64_reference():
    assert list(iter_numbers(Chance(0), 2**64, 3)) == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_shuffle_output_is_stable_for_stored_records():
    assert Chance(1).shuffle(range(8)) == ((4, 2, 6, 5, 0, 7, 3, 1), Chance(1, used=8))


def test_permutations_are_uniform_across_consecutive_seeds():
    permutation_counts = Counter(Chance(seed).shuffle("abc")[0] for seed in range(6000))
    assert len(permutation_counts) == 6
    assert all(900 < count < 1100 for count in permutation_counts.values())


def test_draw_below_is_uniform():
    face_counts = Counter(iter_numbers(Chance(7), 6, 6000))
    assert sorted(face_counts) == [0, 1, 2, 3, 4, 5]
    assert all(900 < count < 1100 for count in face_counts.values())


def test_same_state_gives_same_result():
    rng = Chance(3)
    assert rng.choose_item(range(1000)) == rng.choose_item(range(1000))


def test_negative_large_seed_and_empty_shuffle_are_supported():
    assert sorted(Chance(-(10**30)).shuffle(range(5))[0]) == [0, 1, 2, 3, 4]
    assert Chance(1).shuffle([])[0] == ()


def test_derived_streams_share_no_numbers():
    streams = [
        Chance(1),
        Chance(1).derive_stream(0),
        Chance(1).derive_stream(1),
        Chance(2).derive_stream(0),
    ]
    assert len({number for stream in streams for number in iter_numbers(stream, 2**64, 50)}) == 200
