"""Follows docs/partners.md against a real server."""

import json
import os
import re
import subprocess

from tests.processes import ROOT

SET_UP = """
import json
from bgv.models import Partner
from tests.bgv.partners.company import Company
company = Company(f"Harbour Hiring {Partner.objects.count() + 1}", check_kinds=["address"])
print(json.dumps({"KEY": company.token, "SECRET": company.partner.secret, "PARTNER": str(company.partner.pk)}))
"""


def set_up_partner(server):
    """The variables that the manual begins with."""
    made = server.manage("shell", "--no-imports", "-c", SET_UP)
    assert made.returncode == 0, made.stderr
    return json.loads(made.stdout) | {"SITE": server.url}


def follow_the_manual(variables, folder):
    commands = "\n".join(re.findall(r"```bash\n(.*?)```", (ROOT / "docs/partners.md").read_text(), re.DOTALL))
    (folder / "benchmarks").symlink_to(ROOT / "benchmarks")
    environment = {"PATH": os.environ["PATH"], "TMPDIR": str(folder), **variables}
    run = subprocess.run(["bash", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
