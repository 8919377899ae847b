import os
import subprocess
import sys
from pathlib import Path

from support.new_roles import add_lines, add_rules


def test_roles_with_only_their_rules_and_lines_work_on_the_page_and_for_bots(tmp_path):
    add_rules(tmp_path)
    add_lines(tmp_path)
    stories = Path(__file__).with_name("unfamiliar_roles.py")
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "--tb=short", stories]
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
