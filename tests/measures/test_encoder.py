"""Models are run as they declare. Each here is the English export under other declarations."""

import json
import shutil

import huggingface_hub
import numpy as np
import onnxruntime
import pytest
from edit_tools import every, scorer_of
from safetensors.numpy import save_file

from docsim_xml import matrix
from docsim_xml.errors import DocsimError, UsageError
from docsim_xml.measures.meaning import models
from docsim_xml.recipe.files import recipe_toml
from docsim_xml.scoring.recipes import choose_recipe

ENGLISH = models.MODELS["english"]
TEXT = "The physician cured the sick child."
PROMPTED = {"prompts": {"query": "query: ", "passage": "passage: "}}


@pytest.fixture(scope="module")
def published():
    return models._downloaded(ENGLISH)


@pytest.fixture(scope="module")
def states(published):
    """A text's token vectors, straight from the export."""
    export = onnxruntime.InferenceSession(published / "onnx/model.onnx")
    tokenizer = models.load_encoder("english").tokenizer

    def run(text):
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return export.run(None, inputs)[0][0]

    return run


@pytest.fixture
def declaring(published, tmp_path):
    def folder(files):
        shutil.copy(published / "tokenizer.json", tmp_path)
        shutil.copy(published / "onnx/model.onnx", tmp_path)
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(json.dumps(content))
        return str(tmp_path)

    return folder


def embed(model, text=TEXT):
    return models.load_encoder(model).embed([text], "")[0]


def modules(*names):
    return [{"type": f"sentence_transformers.models.{each}", "path": each} for each in names]


def test_the_scores_are_those_that_sentence_transformers_publishes():
    # The quick start at sbert.net, for all-MiniLM-L6-v2.
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    scorer = scorer_of(texts, measure="embedding", model="english")
    scores = scorer.block(*every(scorer))[np.triu_indices(3, 1)]
    assert scores == pytest.approx([0.6660, 0.1046, 0.1411], abs=1e-4)


@pytest.mark.parametrize(
    ("pooling", "plainly"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda s: s[0]),
        ({"pooling_mode": "lasttoken"}, lambda s: s[-1]),
        ({"pooling_mode_mean_sqrt_len_tokens": True}, lambda s: s.sum(0) / len(s) ** 0.5),
        ({"pooling_mode_weightedmean_tokens": True}, lambda s: np.arange(1, 10) @ s / 45),
        (
            {"pooling_mode_mean_tokens": True, "pooling_mode_max_tokens": True},
            lambda s: np.append(s.max(0), s.mean(0)),
        ),
    ],
)
def test_the_declared_pooling_is_used(pooling, plainly, declaring, states):
    model = declaring({"1_Pooling/config.json": pooling})
    assert np.allclose(embed(model), plainly(states(TEXT)), atol=1e-5)


@pytest.mark.parametrize(
    ("config", "prefix"),
    [
        (PROMPTED, "query: "),
        (PROMPTED | {"default_prompt_name": "passage"}, "passage: "),
        ({"prompts": {"query": "Find the answer to: ", "document": ""}}, ""),
    ],
)
def test_the_declared_prompt_is_used(config, prefix, declaring, states):
    model = declaring({"config_sentence_transformers.json": config})
    assert np.allclose(embed(model), states(prefix + TEXT).mean(0), atol=1e-5)


def test_each_piece_of_a_long_text_has_the_prompt_which_may_be_left_unpooled(declaring, states):
    model = declaring(
        {
            "config_sentence_transformers.json": PROMPTED,
            "sentence_bert_config.json": {"max_seq_length": 7},
            "1_Pooling/config.json": {"pooling_mode": "mean", "include_prompt": False},
        }
    )
    halves = [states(f"query: {half}")[3:] for half in ("rain on stone", "wind at night")]
    expected = np.vstack(halves).mean(0)
    assert np.allclose(embed(model, "rain on stone wind at night"), expected, atol=1e-5)


def test_the_declared_layers_are_applied_in_order(declaring, states):
    weight, bias = np.random.default_rng(0).normal(size=(5, 384)), np.arange(5) / 5
    model = declaring(
        {
            "modules.json": modules("Transformer", "Pooling", "Normalize", "Dense"),
            "Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"},
        }
    )
    save_file({"linear.weight": weight, "linear.bias": bias}, f"{model}/Dense/model.safetensors")
    mean = states(TEXT).mean(0)
    assert np.allclose(
        embed(model), np.tanh(weight @ mean / np.linalg.norm(mean) + bias), atol=1e-5
    )


@pytest.mark.parametrize(
    "files", [{"modules.json": modules("LSTM")}, {"1_Pooling/config.json": {"pooling_mode": "x"}}]
)
def test_a_declaration_that_cannot_be_followed_is_refused(files, declaring):
    with pytest.raises(DocsimError, match="unknown here"):
        embed(declaring(files))


def test_a_model_with_no_export_is_refused_with_the_step(published, tmp_path):
    shutil.copy(published / "tokenizer.json", tmp_path)
    with pytest.raises(UsageError, match=r"no ONNX export.*backend='onnx'.*FOLDER"):
        embed(str(tmp_path))


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub whose main branch is at `hub["main"]`, and an empty cache."""
    hub = {"main": "a" * 40}

    def download(repository, name, revision):
        path = tmp_path / (revision or hub["main"]) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        return str(path)

    def cached(repository, name, _, revision):
        path = tmp_path / (revision or hub["main"]) / name
        return str(path) if path.exists() else None

    files = ["onnx/model.onnx", "model.safetensors", "1_Pooling/config.json", "tokenizer.json"]
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda *_, **__: files)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    return hub


def test_a_saved_recipe_keeps_its_revision_and_downloads_once(hub, tmp_path, caplog):
    recipe = choose_recipe(None, {"measure": "embedding", "model": "hf:some/model"}, "")
    (tmp_path / "saved.toml").write_text(recipe_toml(recipe, tmp_path))
    hub["main"] = "b" * 40
    [family] = choose_recipe(tmp_path / "saved.toml", {}, "").families
    assert family.model == "hf:some/model@" + "a" * 40
    fetched = sorted(path.name for path in (tmp_path / ("a" * 40)).rglob("*.*"))
    assert fetched == ["config.json", "model.onnx", "tokenizer.json"]
    assert caplog.text.count("Downloading the model") == 1


def test_the_named_models_are_pinned_without_the_network(hub, caplog):
    [family] = choose_recipe(None, {"measure": "wmd"}, "").families
    assert family.model == f"multilingual@{models.MODELS['multilingual'].revision}"
    assert models.pinned(family.model) == family.model
    assert not caplog.text


def test_a_recipe_with_no_revision_still_scores(write):
    recipe = 'format = 1\n[[family]]\ntransform = "words"\nwalk = "words"\nmeasure = "embedding"\nmodel = "english"'
    texts = ["<p>The weather is lovely today.</p>", "<p>It's so sunny outside!</p>"]
    scores = matrix(texts, write({"old.toml": recipe}) / "old.toml").similarity
    assert scores[0, 1] == pytest.approx(0.6660, abs=1e-4)
