import gzip
import io
import json
import pickle
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pivotry
import pytest
from conftest import FILES, run_command
from numpy.testing import assert_allclose
from pivotry import Scene

SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], float)
HALVES = np.array([[0, 1, 2], [0, 2, 3]])
QUARTERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [9, 9, 9]]], np.uint8)
NFF = "p 3\n0 0 0\n1 0 0\n0 1 0\n"
ASSEMBLY = (
    b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 9 0 0\n"
    b"o frame\ng bolt\nf 1 2 3\ng nut\nf 2 4 3\no lid\nf 1 4 3\n"
)


def colors_of(model):
    """At the middles of the quarters, in reading order."""
    camera = pivotry.Camera((0.5, 0.5, 1), (0.5, 0.5, 0), size=10, ortho_height=1)
    return pivotry.render(model, camera, unlit=True).color[2::5, 2::5]


@pytest.mark.parametrize(
    "name", ["parts.3mf", "animated.gltf", "materials.gltf", "draco.glb", "named.xyz"]
)
def test_a_scene_holds_what_the_command_says(name):
    scene = pivotry.load(FILES / name)
    info = json.loads(run_command("info", FILES / name, "--json", "--parts"))
    assert scene.counts == {kind: info[kind] for kind in ("triangles", "lines", "points")}
    assert scene.bounds.tolist() == [info["bounds"]["min"], info["bounds"]["max"]]
    assert scene.parts == tuple(
        (part["id"], part["name"], part["parent"]) for part in info["parts"]
    )
    assert [animation._asdict() for animation in scene.animations] == info["animations"]
    assert (list(scene.variants), scene.unit) == (info["variants"], info["unit"])


def test_bytes_files_and_lists_of_paths_load():
    data = (FILES / "binary.stl").read_bytes()
    wanted = pivotry.load(str(FILES / "binary.stl")).bounds
    for source in data, bytearray(data), memoryview(data), io.BytesIO(data), gzip.compress(data):
        assert_allclose(pivotry.load(source).bounds, wanted)
    assert [
        part.name for part in pivotry.load([FILES / "binary.stl", FILES / "text.stl"]).parts
    ] == ["binary.stl", "text.stl"]


def test_an_importer_reads_a_path_bytes_and_an_archive():
    Path("a.nff").write_text(NFF)
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.write("a.nff")
    with open("a.nff", "rb") as file:
        scenes = [
            pivotry.load(file),
            pivotry.load("a.nff"),
            pivotry.load(Path("a.zip").read_bytes()),
        ]
    assert [scene.counts["triangles"] for scene in scenes] == [1, 1, 1]


def test_side_files_stay_in_the_folder_unless_allowed_out():
    Path("in").mkdir()
    shutil.copy(FILES / "quarters.png", ".")
    Path("in/a.mtl").write_text("newmtl a\nmap_Kd ../quarters.png\n")
    Path("in/a.obj").write_text(
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"
    )
    with pytest.warns(pivotry.ModelWarning, match='a.obj.*side_files="folder" forbids') as caught:
        scene = pivotry.load("in/a.obj")
    assert caught[0].filename == __file__ and len(scene.select(color="#102030").warnings) == 1
    assert pivotry.load("in/a.obj", side_files="any").warnings == ()
    with pytest.warns(pivotry.ModelWarning, match="from memory"):
        pivotry.load(Path("in/a.obj").read_bytes(), name="in/a.obj", side_files="any")


def test_selections_add_up_and_leave_the_scene_alone():
    scene = pivotry.load(ASSEMBLY)
    ids = {part.name: part.id for part in scene.parts}
    chosen = scene.select(only="fr*").select(hide=[np.int32(ids["nut"])])
    assert np.unique(pivotry.render(chosen, outputs="id").id).tolist() == [-1, ids["bolt"]]
    assert [each.counts["triangles"] for each in (scene, chosen, chosen.select(only="*"))] == [
        3,
        1,
        2,
    ]
    assert scene.select(only=scene.parts[ids["nut"]]).counts["triangles"] == 1
    assert scene.select(hide="lid").select(hide=[scene.parts[ids["nut"]]]).counts["triangles"] == 1
    assert pivotry.fit(scene.select(focus="bolt")).target[0] < 1 < pivotry.fit(scene).target[0]
    with pytest.warns(pivotry.ModelWarning, match="no cap"):
        assert scene.select(section=("-x", 2)).bounds[:, 0].tolist() == [2, 9]
    assert colors_of(scene.select(color=(1.0, 0, 0.2)))[1, 0].tolist() == [255, 0, 51, 255]


@pytest.mark.parametrize(
    "header, rest, red",
    [("x y z", "", True), ("x y z intensity", " {}", True), ("x y z r g b", " 0 0 255", False)],
)
def test_a_colour_replaces_only_those_made_up_for_a_cloud(header, rest, red):
    rows = [f"{i % 5} {i % 7} {i % 3}{rest.format(i)}" for i in range(105)]
    Path("cloud.xyz").write_text("\n".join([header, *rows]))
    scene = pivotry.load("cloud.xyz")
    for shown, is_red in (scene, False), (scene.select(color="#ff0000"), red):
        colors = pivotry.render(shown, point_size=5).color.reshape(-1, 4)
        solid = colors[colors[:, 3] == 255]
        assert len(solid) > 100 and (solid[:, 1:3].max() == 0) == is_red


def test_a_very_name_is_not_a_glob():
    scene = pivotry.load(ASSEMBLY.replace(b"bolt", b"link[0]").replace(b"nut", b"link0"))
    assert (
        scene.select(only="link[0]").bounds[1, 0] == 1 < scene.select(only="link[0-9]").bounds[1, 0]
    )


def test_poses_and_variants_are_the_commands():
    moving = pivotry.load(FILES / "animated.gltf")
    info = json.loads(run_command("info", FILES / "animated.gltf", "--json", "--time", 0.4))
    assert (
        moving.select(animation=moving.animations[0]).select(time=0.4).bounds[1].tolist()
        == info["bounds"]["max"]
    )
    assert moving.bounds[1].tolist() != info["bounds"]["max"]
    scene = pivotry.load(FILES / "materials.gltf")
    assert (
        pivotry.render(scene.select(variant=scene.variants[0])).color != pivotry.render(scene).color
    ).any()


def test_arrays_give_colors_and_a_texture():
    textured = Scene.from_arrays(
        SQUARE, HALVES, uvs=SQUARE[:, :2], texture=QUARTERS.repeat(8, 0).repeat(8, 1)
    )
    assert colors_of(textured)[..., :3].tolist() == QUARTERS.tolist()
    halves = colors_of(
        Scene.from_arrays(
            SQUARE, HALVES.astype(np.int32), face_colors=[[1.0, 0, 0, 1], [0, 0, 1, 0.5]]
        )
    )
    assert (halves[1, 1].tolist(), halves[0, 0].tolist()) == ([255, 0, 0, 255], [0, 0, 255, 128])
    quad = colors_of(Scene.from_arrays(SQUARE, [[0, 1, 2, 3]], colors=SQUARE))
    assert quad[0, 1, 1] > quad[1, 1, 1] and quad[0, 1, 0] > quad[0, 0, 0]
    assert (colors_of(Scene.from_arrays(SQUARE, HALVES, colors=(1, 2, 3))) == (1, 2, 3, 255)).all()


def test_arrays_give_points_lines_and_normals_and_are_copied():
    vertices = SQUARE.copy()
    scene = Scene.from_arrays(vertices, HALVES, normals=[[0, 3, 4]] * 4)
    vertices += 100
    assert_allclose(
        pivotry.render(scene, outputs="normal").normal[256, 256], (0, 0.6, 0.8), atol=1e-6
    )
    dots = pivotry.render(
        Scene.from_arrays(SQUARE, normals=[[0, 0, -2]] * 4), outputs="normal"
    ).normal
    assert_allclose(dots[dots.any(axis=2)].mean(axis=0), (0, 0, 1), atol=1e-6)
    assert (
        colors_of(Scene.from_arrays(SQUARE, HALVES, colors=(1, 0, 0))) == (255, 0, 0, 255)
    ).all()
    assert Scene.from_arrays(SQUARE).counts["points"] == 4
    assert Scene.from_arrays(SQUARE, [[0, 1], [1, 2]]).counts["lines"] == 2
    with pytest.warns(pivotry.ModelWarning, match="1 primitive"):
        assert (
            Scene.from_arrays(SQUARE * [[1], [np.nan], [1], [1]], HALVES).counts["triangles"] == 1
        )


def test_anything_with_vertices_and_faces_is_a_mesh():
    visual = SimpleNamespace(kind="face", face_colors=[[9, 8, 7, 255]] * 2)
    meshes = [
        SimpleNamespace(vertices=SQUARE, faces=HALVES, visual=visual),
        SimpleNamespace(vertices=SQUARE + 2, metadata={"name": "dots"}),
    ]
    assert (colors_of(meshes[0]) == (9, 8, 7, 255)).all()
    scene = Scene.from_meshes(meshes)
    assert [part.name for part in scene.parts] == ["Part 0", "dots"]
    assert np.unique(pivotry.render(meshes, outputs="id").id).tolist() == [-1, 0, 1]


def test_trimesh_gives_its_colors_textures_and_scenes():
    trimesh = pytest.importorskip("trimesh")
    image = pytest.importorskip("PIL.Image").fromarray(QUARTERS.repeat(8, 0).repeat(8, 1))
    mesh = trimesh.Trimesh(
        SQUARE, HALVES, visual=trimesh.visual.TextureVisuals(SQUARE[:, :2], image=image)
    )
    assert colors_of(mesh)[..., :3].tolist() == QUARTERS.tolist()
    assert (
        colors_of(trimesh.Trimesh(SQUARE, HALVES, vertex_colors=(1, 2, 3))) == (1, 2, 3, 255)
    ).all()
    for cloud in trimesh.PointCloud(SQUARE), trimesh.PointCloud(SQUARE, colors=[[1, 2, 3]] * 4):
        assert Scene.from_meshes(cloud).counts["points"] == 4
    assert Scene.from_meshes(trimesh.load_path(SQUARE)).counts["lines"] == 3
    for texture in None, image:
        mesh.visual.material = trimesh.visual.material.PBRMaterial(
            baseColorFactor=[0.2, 0.6, 1.0, 0.0], baseColorTexture=texture, alphaMode="OPAQUE"
        )
        assert_allclose(
            colors_of(mesh), colors_of(pivotry.load(mesh.export(file_type="glb"))), atol=1
        )
    placed = trimesh.Scene()
    placed.add_geometry(
        mesh, "left", transform=trimesh.transformations.translation_matrix((5, 0, 0))
    )
    scene = Scene.from_meshes(placed)
    assert (scene.parts[0].name, scene.bounds[0, 0]) == ("left", 5)


@pytest.mark.parametrize(
    "call, kind, cause",
    [
        (lambda: pivotry.load("absent.stl"), FileNotFoundError, "absent.stl"),
        (lambda: pivotry.load("."), pivotry.LoadError, "is a folder"),
        (lambda: pivotry.load(b"solid\nfacet x", name="a.stl"), pivotry.LoadError, "^a.stl: "),
        (lambda: pivotry.load(b""), pivotry.LoadError, "empty"),
        (lambda: pivotry.load(io.StringIO("v 0 0 0")), TypeError, "binary"),
        (lambda: pivotry.load(3), TypeError, "int"),
        (lambda: pivotry.load([]), ValueError, "no path"),
        (lambda: pivotry.load("a\0b"), ValueError, "null"),
        (lambda: pivotry.load(ASSEMBLY, side_files=True), ValueError, "'folder'"),
        (lambda: pivotry.load(ASSEMBLY).select(only="bolts"), ValueError, 'did you mean "bolt"'),
        (lambda: pivotry.load(b"what is this"), pivotry.LoadError, 'name="a.obj"'),
        (lambda: pivotry.render((SQUARE, HALVES)), TypeError, "from_arrays"),
        (lambda: pivotry.load(ASSEMBLY).select(only=[]), ValueError, "at least one"),
        (lambda: pivotry.load(ASSEMBLY).select(only=99), ValueError, "Scene.parts"),
        (lambda: pivotry.load(ASSEMBLY).select(hide="*"), ValueError, 'after "only" and "hide"'),
        (lambda: pivotry.load(ASSEMBLY).select(hide=1.5), TypeError, "hide"),
        (lambda: pivotry.load(ASSEMBLY).select(time=1), ValueError, "no animation"),
        (lambda: pivotry.load(ASSEMBLY).select(section=("x", -5)), ValueError, "after the section"),
        (lambda: pickle.dumps(pivotry.load(ASSEMBLY)), TypeError, "send its path"),
        (lambda: Scene(SQUARE), TypeError, "from_arrays"),
        (lambda: Scene.from_meshes([SQUARE]), TypeError, "ndarray"),
        (lambda: Scene.from_arrays(SQUARE.T, HALVES), ValueError, r"vertices .* not \(3, 4\)"),
        (lambda: Scene.from_arrays([[0, 0, 0], [1]]), (ValueError, TypeError), "vertices"),
        (lambda: Scene.from_arrays(SQUARE * 1j), TypeError, "complex"),
        (lambda: Scene.from_arrays(SQUARE, HALVES + 1), IndexError, "index 4"),
        (lambda: Scene.from_arrays(SQUARE, HALVES - 1), IndexError, "index -1"),
        (lambda: Scene.from_arrays(SQUARE, HALVES + 2**32), IndexError, "4294967296"),
        (lambda: Scene.from_arrays(SQUARE, HALVES * 1.0), TypeError, "whole numbers"),
        (lambda: Scene.from_arrays(SQUARE, HALVES.ravel()), ValueError, "faces"),
        (lambda: Scene.from_arrays(SQUARE, HALVES[:0]), ValueError, "empty"),
        (lambda: Scene.from_arrays(SQUARE, colors=SQUARE[:3]), ValueError, "colors"),
        (lambda: Scene.from_arrays(SQUARE, colors=SQUARE * 255), ValueError, "from 0 to 1"),
        (lambda: Scene.from_arrays(SQUARE, HALVES, face_colors=SQUARE), ValueError, "face_colors"),
        (lambda: Scene.from_arrays(SQUARE, normals=SQUARE[:3]), ValueError, "normals"),
        (lambda: Scene.from_arrays(SQUARE, uvs=SQUARE), ValueError, "uvs"),
        (lambda: Scene.from_arrays(SQUARE, texture=QUARTERS), ValueError, "no uvs"),
        (lambda: Scene.from_arrays(SQUARE, texture=QUARTERS[:0]), ValueError, "texels"),
    ],
)
def test_a_wrong_argument_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
