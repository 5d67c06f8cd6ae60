// The page's own model, and those that a visitor brings.
import {
  BufferGeometry,
  SphereGeometry,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LoadingManager,
  Mesh,
  MeshStandardMaterial,
  Points,
  PointsMaterial,
  Texture,
  TorusGeometry,
} from "three";
import type { Material, Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";

/** A long lance through a row of rings, so that its parts lie at very different depths. */
export function makeLance(): Object3D {
  const steel = new MeshStandardMaterial({ color: 0xb8c0cc, roughness: 0.45 });
  const tip = new Mesh(
    new SphereGeometry(0.8).translate(0, 10.5, 0),
    new MeshStandardMaterial({ color: 0xff5a1f }),
  );
  const lance = new Group().add(
    new Mesh(new CylinderGeometry(0.12, 0.12, 19, 24).translate(0, 1, 0), steel),
    tip,
  );
  for (let i = 0; i < 5; i++) {
    lance.add(
      new Mesh(
        new TorusGeometry(1.3 - 0.15 * i, 0.12, 16, 64)
          .rotateX(Math.PI / 2)
          .translate(0, 3 * i - 7, 0),
        steel,
      ),
    );
  }
  return lance.rotateX(-Math.PI / 2);
}

function show(geometry: BufferGeometry, hasFaces: boolean): Object3D {
  const vertexColors = geometry.hasAttribute("color");
  const color = vertexColors ? 0xffffff : 0xb8c0cc;
  if (!hasFaces)
    return new Points(
      geometry,
      new PointsMaterial({ color, vertexColors, size: 2, sizeAttenuation: false }),
    );
  const flatShading = !geometry.hasAttribute("normal");
  return new Mesh(
    geometry,
    new MeshStandardMaterial({
      color,
      vertexColors,
      flatShading,
      roughness: 0.6,
      side: DoubleSide,
    }),
  );
}

async function readGltf(file: File): Promise<Object3D> {
  const manager = new LoadingManager().setURLModifier((url) => {
    if (!/^(blob|data):/.test(url))
      throw new Error("it needs other files. Save it as one GLB file");
    return url;
  });
  try {
    return (
      await new GLTFLoader(manager)
        .setMeshoptDecoder(MeshoptDecoder)
        .parseAsync(await file.arrayBuffer(), "")
    ).scene;
  } catch (error) {
    // Those decoders would have to be fetched.
    const codec = /DRACO|KTX2/.exec(String(error));
    throw codec
      ? new Error(`this page has no ${codec[0]} decoder. Save it without that compression`)
      : error;
  }
}

const readers: Record<string, (file: File) => Promise<Object3D>> = {
  glb: readGltf,
  gltf: readGltf,
  // Z is up in STL, and its stored normals are often zero.
  stl: async (file) =>
    show(new STLLoader().parse(await file.arrayBuffer()).deleteAttribute("normal"), true).rotateX(
      -Math.PI / 2,
    ),
  async obj(file) {
    const parts = new OBJLoader().parse(await file.text()).children.slice() as Mesh[];
    return parts.reduce(
      (all, part) => all.add("isLine" in part ? part : show(part.geometry, !("isPoints" in part))),
      new Group(),
    );
  },
  async ply(file) {
    const hasFaces = /element face [1-9]/.test(await file.slice(0, 65536).text());
    const geometry = new PLYLoader().parse(await file.arrayBuffer());
    // WebGL takes no doubles.
    for (const [name, { array, itemSize }] of Object.entries(geometry.attributes)) {
      if (array instanceof Float64Array)
        geometry.setAttribute(name, new Float32BufferAttribute(array, itemSize));
    }
    return show(geometry, hasFaces);
  },
};

export async function readModel(file: File): Promise<Object3D> {
  const extension = file.name.slice(file.name.lastIndexOf(".") + 1).toLowerCase();
  if (!Object.hasOwn(readers, extension)) throw new Error("this page reads GLB, STL, OBJ and PLY");
  return readers[extension](file);
}

export function disposeModel(model: Object3D): void {
  model.removeFromParent().traverse((part) => {
    const { geometry, material = [] } = part as Mesh;
    geometry?.dispose();
    for (const own of [material].flat() as Material[]) {
      for (const value of Object.values(own)) if (value instanceof Texture) value.dispose();
      own.dispose();
    }
  });
}
