"""The whole `cluster` command against a script that only parses the same files."""

from common import BARE_PARSE, DOCSIM, corpus, race, report, run, script

for name, target in (("sonnets-spanish", 4), ("novels-english", 6)):
    command = [
        *DOCSIM,
        "cluster",
        corpus(name),
        "--transform",
        "p",
        "--measure",
        "Os",
        "-o",
        "m.svg",
    ]
    best = race({"ours": command, "bare": script(BARE_PARSE, corpus(name))}, repeats=5)
    detail = f"{best['ours']:.2f} s; bare parse {best['bare']:.2f} s"
    job = f"cluster, Os on p, {name}"
    report(
        f"{job}: time ÷ bare parse",
        best["ours"] / best["bare"],
        target,
        at_most=True,
        detail=detail,
    )
    report(f"{job}: peak MB", run(command)[1], 1000, at_most=True)

best = race({"ours": [*DOCSIM, "--help"], "bare": script("import typer, rich")}, repeats=10)
detail = f"{best['ours']:.3f} s; imports {best['bare']:.3f} s"
report(
    "--help ÷ importing typer and rich", best["ours"] / best["bare"], 2, at_most=True, detail=detail
)
