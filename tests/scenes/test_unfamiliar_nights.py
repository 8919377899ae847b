from pathlib import Path

from support.new_roles import run_stories


def test_roles_with_only_their_rules_and_lines_work_at_the_table(tmp_path):
    run = run_stories(tmp_path, Path(__file__).with_name("unfamiliar_nights.py"))
    assert run.returncode == 0, run.stdout
