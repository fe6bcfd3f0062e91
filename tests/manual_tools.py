import re
import shlex


def run_examples(page, cli):
    """Run a page's commands and Python blocks, in their order. Returns how many there were."""
    names, count = {}, 0
    for language, block in re.findall(r"^```(console|python)\n(.*?)^```", page, re.S | re.M):
        if language == "python":
            exec(block, names)
            count += 1
            continue
        for line in re.findall(r"^\$ (.*)", block.replace("\\\n", ""), re.M):
            program, *arguments = shlex.split(re.sub(r"\s+# .*", "", line))
            assert program == "docsim-xml", line
            status, _, err = cli(*arguments)
            assert status in ((0, 1) if arguments[0] == "diff" else (0,)), (line, err)
            count += 1
    return count
