import pytest

from wolftable.output.pictures import picture_file
from wolftable.output.screen.drawing import draw
from wolftable.output.screen.frames import Icon, Notice
from wolftable.output.titles import role_title
from wolftable_engine.roles import Role


@pytest.mark.parametrize("kind", ["svg", "png"])
def test_every_role_and_icon_has_a_picture_of_its_own(kind):
    assert [name for name in (*Role, *Icon) if picture_file(name, kind).stem != name] == []


def test_no_two_pictures_look_the_same():
    screens = {draw(Notice(id="picture", picture=name)).tobytes() for name in (*Role, *Icon)}
    assert len(screens) == len(Role) + len(Icon)


def test_a_role_with_no_picture_yet_is_a_question_mark():
    assert draw(Notice(id="new", picture="pedlar")) == draw(Notice(id="new", picture=Icon.QUESTION))


def test_roles_are_written_as_people_write_them():
    roles = (Role.SEER, Role.LITTLE_GIRL, Role.DOPPELGANGER)
    assert [role_title(role) for role in roles] == ["Seer", "Little girl", "Doppelgänger"]
