"""`evaluate`, with its 14 recipes, against `cluster` with one."""

from pathlib import Path
from tempfile import TemporaryDirectory

from common import DOCSIM, corpus, race, report

sonnets = corpus("sonnets-spanish")
with TemporaryDirectory() as folder:
    labels = Path(folder, "periods.csv")
    # The letter in disco001g_0001.xml gives the period.
    labels.write_text("".join(f"{f.name},{f.name[8]}\n" for f in Path(sonnets).glob("*.xml")))
    commands = {
        "evaluate": [*DOCSIM, "evaluate", sonnets, "--labels", str(labels)],
        "cluster": [*DOCSIM, "cluster", sonnets, "-o", "m.svg"],
    }
    best = race(commands, repeats=3)
detail = f"{best['evaluate']:.2f} s; cluster {best['cluster']:.2f} s"
ratio = best["evaluate"] / best["cluster"]
report("evaluate ÷ cluster, sonnets-spanish", ratio, 3, at_most=True, detail=detail)
