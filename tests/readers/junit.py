"""Reads cowjudge's JUnit reports with junitparser, and compares them with its JSON.

Usage: junit.py COWJUDGE
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from junitparser import JUnitXml, TestSuite

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
AWKWARD = "<a>&\"' ]]> ##[error] Ход"


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"found {found!r}, wanted {wanted!r}")


def read(cowjudge: str, results: dict[str, Any], exit_code: int) -> list[TestSuite]:
    """Have cowjudge write these results as JUnit XML, and parse that."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "saved.json")
        report = Path(folder, "report.xml")
        saved.write_text(json.dumps(results))
        command = [cowjudge, "report", str(saved), "--report", str(report)]
        expect(subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode, exit_code)
        return list(JUnitXml.fromfile(str(report)))


def compare(suite: TestSuite, name: str, results: dict[str, Any]) -> None:
    listed = suite.properties()  # type: ignore[no-untyped-call]
    properties = {item.name: item.value for item in listed}
    expect((suite.name, properties["score"]), (name, str(results["score"])))
    verdicts = [test["verdict"] or "cannot be started" for test in results["tests"]]
    expect([case.name for case in suite], [test["name"] for test in results["tests"]])
    expect([case.result[0].type if case.result else "solved" for case in suite], verdicts)
    expect(suite.tests - suite.failures - suite.errors, verdicts.count("solved"))


def main(cowjudge: str) -> None:
    run = json.loads((FIXTURES / "format-1.json").read_bytes())
    run["solution"] = run["tests"][3]["name"] = AWKWARD
    run["tests"][3]["message"] = message = f"{AWKWARD}\n::error::{AWKWARD}"
    [suite] = read(cowjudge, run, exit_code=1)
    compare(suite, AWKWARD, run)
    description = list(suite)[3].result[0].text or ""
    expect(description.split("\nReplay: ")[0], message)

    standings = json.loads((FIXTURES / "format-1-standings.json").read_bytes())
    for suite, row in zip(read(cowjudge, standings, exit_code=0), standings["standings"], strict=True):
        compare(suite, row["name"], row)
    print("junitparser reads a run and standings as the JSON has them")


if __name__ == "__main__":
    main(sys.argv[1])
