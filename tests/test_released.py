import shutil
import subprocess

import pytest

from testkit.released import breaks


@pytest.mark.skipif(not shutil.which("git"), reason="there is no git on this machine")
def test_a_lost_argument_is_a_break_and_a_changed_constant_is_not(tmp_path):
    module = tmp_path / "sample" / "__init__.py"
    module.parent.mkdir()
    module.write_text("LIMIT = 1\ndef deal(seed, level): ...\n")
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm release"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    module.write_text("LIMIT = 2\ndef deal(seed): ...\n")
    assert [*breaks(tmp_path, "HEAD", "sample")] == ["HEAD: sample.deal: Parameter was removed"]
