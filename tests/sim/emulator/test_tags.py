import pytest

from support.bench import CLASSIC, COLL, COM_IRQ, ERROR, STICKER, with_crc
from wolftable.core.errors import InputError

TRIPLE = bytes(range(1, 11))
PHONE = bytes.fromhex("08000001")


@pytest.mark.parametrize(
    ("uid", "atqa", "sak"), [(CLASSIC, "0400", 0x08), (STICKER, "4400", 0x00), (TRIPLE, "8400", 0)]
)
def test_each_size_of_uid_is_read_whole(bench, emulator, uid, atqa, sak):
    emulator.put(1, uid)
    assert bench.read_card() == (uid, sak)
    bench.cycle_field()
    assert bench.wake().hex() == atqa


def test_stickers_that_share_three_bytes_look_alike_at_the_first_level(bench, emulator):
    for uid in (STICKER, STICKER[:3] + b"1234"):
        emulator.put(1, uid)
        bench.cycle_field()
        bench.wake()
        assert bench.ask(b"\x93\x20").hex() == "8804a1b29f"
        assert bench.read_uid() == emulator.lift(1) == uid


def test_a_bank_card_says_that_it_speaks_iso_14443_4(bench, emulator):
    emulator.put(2, CLASSIC, sak=0x20)
    emulator.put(1, CLASSIC)
    assert bench.read_card() == (CLASSIC, 0x20)


def test_a_phone_draws_a_new_uid_whenever_it_is_powered(bench, emulator):
    emulator.put(1, PHONE)
    cards = {bench.read_card() for _ in range(5)}
    assert [(uid[0], sak) for uid, sak in cards] == [(0x08, 0x20)] * 5
    assert emulator.lift(1) == PHONE


def test_a_tag_is_deaf_for_its_first_five_milliseconds(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field(on=4000)
    assert bench.wake() is None
    assert bench.wake()
    emulator.put(1, STICKER)
    assert bench.wake() is None


def test_a_wake_up_must_have_seven_bits(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    assert bench.ask(b"\x52") is None


def test_an_unexpected_frame_silently_sends_a_tag_back_to_idle(bench, emulator):
    emulator.put(1, STICKER)
    bench.cycle_field()
    assert [bool(bench.wake()) for _ in range(5)] == [True, False, True, False, True]
    assert bench.ask(b"\x93\x70" + bytes.fromhex("8804a1b29f") + b"\0\0") is None
    assert bench.ask(b"\x93\x20") is None


def test_only_a_wake_up_rouses_a_halted_tag_and_it_falls_back_into_halt(bench, emulator):
    emulator.put(1, STICKER)
    bench.read_card()
    bench.ask(with_crc(b"\x50\x00"))
    assert bench.ask(b"\x26", 7) is None
    assert bench.wake()
    assert [bench.ask(b"\x26", 7) for _ in range(2)] == [None, None]


@pytest.mark.parametrize(("off", "answers"), [(4000, False), (5000, True)])
def test_a_tag_stays_selected_through_a_short_gap_in_the_field(bench, emulator, off, answers):
    emulator.put(1, STICKER)
    bench.read_card()
    bench.cycle_field(off=off)
    assert bool(bench.wake()) == answers


def test_two_tags_collide_at_the_first_bit_that_differs_and_can_be_told_apart(bench, emulator):
    emulator.put(1, bytes.fromhex("11220344"))
    emulator.put(1, bytes.fromhex("11220744"))
    bench.cycle_field()
    assert (bench.wake().hex(), bench.read(ERROR)) == ("0400", 0)
    assert bench.ask(b"\x93\x20").hex() == "1122030000"
    assert (bench.read(ERROR), bench.read(COLL) & 0x3F) == (0x08, 19)
    assert bench.ask(bytes.fromhex("9343112207"), 3).hex() == "004470"
    assert bench.read(ERROR) == 0


@pytest.mark.parametrize(("after", "reply", "error"), [(250, None, 0), (500, b"\x88\x04", 0x02)])
def test_a_tag_lifted_in_mid_read_leaves_silence_or_half_a_reply(
    bench, emulator, after, reply, error
):
    emulator.put(1, STICKER)
    bench.cycle_field()
    bench.wake()
    bench.send(b"\x93\x20")
    emulator.readers[1].lift_at(bench.clock.now() + after)
    assert (bench.collect(), bench.read(ERROR)) == (reply, error)
    assert bool(bench.read(COM_IRQ) & 0x01) == (reply is None)


def test_a_flipped_bit_raises_no_flag(bench, emulator):
    emulator.put(1, STICKER)
    emulator.readers[1].antenna.flip_rate = 1
    bench.cycle_field()
    assert (int.from_bytes(bench.wake()) ^ 0x4400).bit_count() == 1
    assert bench.read(ERROR) == 0


def test_tags_stack_and_move(emulator):
    emulator.put(1, STICKER)
    emulator.put(1, CLASSIC)
    assert emulator.tags(1) == (STICKER, CLASSIC)
    emulator.put(2, STICKER)
    assert (emulator.lift(1), emulator.lift(1), emulator.tags(2)) == (CLASSIC, None, (STICKER,))


def test_a_refused_move_leaves_the_tag_where_it_was(emulator):
    emulator.put(1, STICKER)
    with pytest.raises(InputError, match=r"no reader 17\. Choose from 1 to 16"):
        emulator.put(17, STICKER)
    with pytest.raises(InputError, match="4, 7 or 10"):
        emulator.put(1, b"12345")
    assert emulator.tags(1) == (STICKER,)
