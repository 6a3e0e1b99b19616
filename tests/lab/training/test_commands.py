"""Follows a user's steps from a folder of people to a kiosk that uses the new model."""

import shutil
import sys

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from kiosk.catalogue import load_catalogue
from kiosk.desk.recognition.faces import Faces
from kiosk.folders import RESOURCES
from kiosk.lab.models.installation import add_model
from kiosk.lab.training.checkpoint import Checkpoint
from kiosk.lab.training.data.faces import FaceSet
from kiosk.lab.training.data.views import as_at_kiosk
from kiosk.networks import open_network
from kiosk.vision.embedding import Embedder

DEMO = RESOURCES / "demo"


def test_a_short_run_learns_and_the_kiosk_then_uses_its_model(run, site, enrolled, photos, tmp_path):
    assert "10 people" in run("train", "prepare", DEMO, tmp_path / "faces").stdout
    options = "--width", 0.125, "--steps", 60, "--batch", 16, "--json"
    first, *_, last, figures = run("train", "fn13", tmp_path / "faces", tmp_path / "run", *options).lines
    assert last["softmax"] < first["softmax"] / 5
    assert last["center"] < first["center"] / 2
    assert run("train", "resume", tmp_path / "run", "--json").lines == [figures]

    assert "--calibrate-on" in run("train", "install", tmp_path / "run", "own", fails=True).stderr
    assert "own" not in site.catalogue()
    run("train", "install", tmp_path / "run", "own", "--calibrate-on", DEMO)
    people = {folder.name: enrolled(folder.name).uuid for folder in (tmp_path / "faces" / "train").iterdir()}
    run("settings", "model", "own")
    assert "in use" in run("train", "install", tmp_path / "run", "own", fails=True).stderr

    faces = Faces(site)
    assert faces.model.name == "own"
    named = [
        faces.match(faces.recognizer.in_photo(photo)[0].vector).candidates[0].person == uuid
        for subject, uuid in people.items()
        for photo in photos(subject, 8, 9, 10)
    ]
    assert np.mean(named) >= 0.9


def test_a_student_nears_its_teacher_and_is_exported_whitened(run, prepared_faces, tmp_path):
    options = "--teacher", "embedder", "--width", 0.125, "--steps", 40, "--batch", 8, "--rate", 0.01, "--json"
    first, *_, last, _ = run("train", "distil", prepared_faces, tmp_path / "run", *options).lines
    assert last["teacher"] < first["teacher"] - 0.1
    run("train", "export", tmp_path / "run", "-o", tmp_path / "own.onnx")
    crops = as_at_kiosk(FaceSet.for_training(prepared_faces).stills, 1).byte().numpy()
    network = open_network(add_model(tmp_path, "own", tmp_path / "own.onnx").read())
    [vectors] = network.run(["embedding"], {"gray": crops})
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert np.linalg.norm(vectors.mean(0)) < 0.15  # whitening has removed the mean


@pytest.mark.parametrize("network", ["fn13", "sf3cnn"])
def test_a_papers_network_gives_the_same_vectors_once_installed(network, run, prepared_faces, tmp_path):
    run("train", network, prepared_faces, tmp_path / "run", "--steps", 2, "--batch", 2, "--width", 0.06)
    for person in DEMO.glob("s*"):
        shutil.copytree(person, tmp_path / "people" / person.name, ignore=shutil.ignore_patterns("0[2-9].png"))
    run("train", "install", tmp_path / "run", "own", "--calibrate-on", tmp_path / "people")
    embedder = Embedder(load_catalogue(tmp_path / "data" / "models")["own"])
    pixels = as_at_kiosk(FaceSet.for_training(prepared_faces).clips[:1], embedder.spec.frames)
    with torch.no_grad():
        wanted = Checkpoint.load(tmp_path / "run").network().eval()(pixels)[0].numpy()
    vector, strength = embedder.embed(list(pixels.byte().view(-1, 112, 112).numpy()))
    assert np.linalg.norm(vector * strength - wanted) < 0.1 * np.linalg.norm(wanted)
    assert embedder.spec.thresholds.keys() >= {"cosine", "mahalanobis"}


def test_a_detector_is_trained_exported_and_selected(run, site, tmp_path):
    assert "8 scenes" in run("train", "prepare-scenes", DEMO / "s05", tmp_path / "scenes").stdout
    options = "--steps", 20, "--batch", 2, "--json"
    *losses, figures = run("train", "detector", tmp_path / "scenes", tmp_path / "run", *options).lines
    totals = [step["score"] + step["box"] + step["landmarks"] for step in losses]
    assert np.mean(totals[-8:]) < np.mean(totals[:8])
    assert "held_out_found" in figures
    run("train", "export", tmp_path / "run", "-o", tmp_path / "own.onnx")
    run("train", "install", tmp_path / "run", "own")
    run("settings", "detector", "own")
    spec = site.catalogue()["own"]
    assert spec.read() == (tmp_path / "own.onnx").read_bytes()
    assert open_network(spec.read()).run(None, {"gray": np.zeros((1, 1, 64, 96), np.uint8)})[0].shape == (1, 15, 8, 12)


def test_mistakes_are_explained(run, prepared_faces, tmp_path):
    folder = tmp_path / "run"
    for arguments, remedy in [
        (("fn13", DEMO, folder), "train prepare`"),
        (("detector", prepared_faces, folder), "train prepare-scenes`"),
        (("distil", prepared_faces, folder, "--teacher", "sf3cnn"), "choose embedder"),
        (("prepare", DEMO, folder, "--detector", "fn13"), "choose from detector"),
        (("resume", DEMO), "holds no training run"),
    ]:
        assert remedy in run("train", *arguments, fails=True).stderr
    assert not folder.exists()


def test_without_pytorch_the_remedy_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "face-kiosk[train]" in run("train", "fn13", DEMO, tmp_path / "run", fails=True).stderr
