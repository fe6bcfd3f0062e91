from pathlib import Path

import pytest

import docsim_xml
from docsim_xml import UsageError
from docsim_xml.recipe.files import built_in

FORMAT_1 = """format = 1
name = "mine"
unit = "p"
remove = ["note"]

[[family]]
transform = "words"
measure = "Js"
weight = 3

[[family]]
transform = "e"
measure = "Jb"
"""


def test_a_format_1_recipe_keeps_its_meaning(write):
    recipe = write({"r.toml": FORMAT_1}) / "r.toml"
    result = docsim_xml.matrix("<div><p>a b<note>c</note></p><p>a <hi>c</hi></p></div>", recipe)
    assert str(result.recipe) == "mine"
    assert result.similarity[0, 1] == pytest.approx((3 * 1 / 3 + 2 / 4) / 4)


@pytest.mark.parametrize(
    "options",
    [
        *(f"--recipe {name}" for name in built_in("recipe")),
        "--transform words --ngrams 1-2 --measure cosine --weighting tfidf --stem en --unit l",
        "--transform own/t.toml --measure Ds --stop-words own/stop.txt --remove head",
        "--recipe versions --measure Js --reading original --join-overlap",
    ],
)
def test_a_saved_recipe_reproduces_the_result_from_anywhere(cli, write, monkeypatch, options):
    write({"t.toml": 'walk = "words"\nngrams = 2', "stop.txt": "the\na\n"}, "own")
    Path("saved").mkdir()
    saving = ("--save-recipe", "saved/r.toml", "-o", "saved/first.csv")
    assert cli("matrix", "testbed:poems", *options.split(), *saving).status == 0
    Path("own/t.toml").unlink()
    monkeypatch.chdir("saved")
    assert Path("r.toml").read_text().startswith("format = 1\n")
    assert cli("matrix", "testbed:poems", "--recipe", "r.toml", "-o", "again.csv").status == 0
    assert Path("again.csv").read_bytes() == Path("first.csv").read_bytes()


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "form"),
        ({"measure": "os"}, "Os on e"),
        ({"transform": "P"}, "Jb on p"),
        ({"measure": "Cosine"}, "cosine on words"),
        ({"transform": "e", "ngrams": "1-5", "unit": "l"}, "Jb on e, 1-5-grams (unit l)"),
        ({"recipe": "versions", "measure": "Js"}, "versions (measure Js)"),
    ],
)
def test_every_result_names_its_recipe(options, title):
    assert str(docsim_xml.matrix("testbed:poems", **options).recipe) == title


def test_a_results_recipe_can_be_given_again():
    first = docsim_xml.matrix("testbed:poems", transform="siblings", ngrams=1, measure="Cs")
    again = docsim_xml.matrix(docsim_xml.load("testbed:poems"), first.recipe)
    assert again.recipe == first.recipe
    assert (again.similarity == first.similarity).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("format = 2", "has format 2; this docsim-xml reads format 1"),
        ("mesure = 'Js'", "Did you mean 'measure'"),
        ("measure = Js", "not valid TOML.*line 1"),
        ("[[family]]\nweight = 0", "weight must be above 0"),
        ("[[family]]\nmost-frequent = 'many'", "takes a whole number"),
    ],
)
def test_a_faulty_recipe_says_what_is_wrong(write, content, message):
    with pytest.raises(UsageError, match=message):
        docsim_xml.matrix("testbed:poems", write({"r.toml": content}) / "r.toml")


@pytest.mark.parametrize(
    ("recipe", "transform", "family"),
    [("versions", "chars", "Hs on chars, 2-grams"), ("topic", "p", "cosine on p, weighting log-tfidf"), ("form", "e", "cosine on e")],
)  # fmt: skip
def test_another_transform_keeps_what_still_applies(recipe, transform, family):
    result = docsim_xml.matrix("testbed:poems", recipe, transform=transform)
    assert list(map(str, result.recipe.families)) == [family]


@pytest.mark.parametrize("option", ["--recipe", "--transform"])
def test_saving_a_recipe_never_replaces_the_one_that_was_read(cli, option):
    Path("own.toml").write_text(text := '# Mine\nwalk = "words"\n')
    status, _, err = cli("matrix", "testbed:poems", option, "own.toml", "--save-recipe", "own.toml")
    assert (status, Path("own.toml").read_text()) == (2, text)
    assert "one of the inputs" in err


@pytest.mark.parametrize("content", ["", "# to do", 'format = 1\nname = "mine"'])
def test_a_recipe_with_no_settings_is_refused(cli, write, content):
    recipe = write({"r.toml": content}) / "r.toml"
    status, _, err = cli("matrix", "testbed:poems", "--recipe", recipe)
    assert (status, "has no settings" in err) == (2, True)


@pytest.mark.parametrize(
    ("options", "title"),
    [((), "topic"), (("--stop-words", "english"), "topic (stop-words english)")],
)
def test_a_saved_recipe_names_what_was_changed(cli, options, title):
    cli("matrix", "testbed:articles", "--recipe", "topic", *options, "--save-recipe", "mine.toml")
    out = cli("matrix", "testbed:articles", "--recipe", "mine.toml", "-o", "m.csv").out
    assert out == f"Wrote m.csv ({title})\n"


def test_a_stop_list_on_another_drive_is_saved_by_its_whole_path(write, tmp_path, monkeypatch):
    def as_on_windows(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    stop_list = write({"stop.txt": "a\n"}) / "stop.txt"
    result = docsim_xml.count_features("<p>a b</p>", transform="words", stop_words=stop_list)
    with monkeypatch.context() as patch:
        patch.setattr("os.path.relpath", as_on_windows)
        saved = result.save_recipe(tmp_path / "mine.toml")
    assert stop_list.as_posix() in saved.read_text("utf-8")
    assert docsim_xml.count_features("<p>a b</p>", saved).counts == {"b": 1}
