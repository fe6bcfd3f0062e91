"""`evaluate`, with all its recipes, against `cluster` with one."""

from common import DOCSIM, SCRATCH, corpus, report_cost

sonnets, labels = corpus("sonnets-spanish"), SCRATCH / "periods.csv"
# The letter in disco001g_0001.xml gives the period.
labels.write_text("".join(f"{f.name},{f.name[8]}\n" for f in sonnets.glob("*.xml")))
evaluate = [*DOCSIM, "evaluate", sonnets, "--labels", labels]
cluster = [*DOCSIM, "cluster", sonnets, "-o", "m.svg"]
report_cost("evaluate ÷ cluster, sonnets-spanish", evaluate, cluster, 3)
