"""The whole `cluster` command against a script that only parses the same files."""

from common import BARE_PARSE, DOCSIM, corpus, report, report_cost, run, script

for name, target in (("sonnets-spanish", 4), ("novels-english", 6)):
    folder, job = corpus(name), f"cluster, Os on p, {name}"
    command = [*DOCSIM, "cluster", folder, "--transform", "p", "--measure", "Os", "-o", "m.svg"]
    report_cost(f"{job}: time ÷ bare parse", command, script(BARE_PARSE, folder), target, 5)
    report(f"{job}: peak MB", run(command)[1], 1000, at_most=True)

imports = script("import typer, rich")
report_cost("--help ÷ importing typer and rich", [*DOCSIM, "--help"], imports, 2, repeats=10)
