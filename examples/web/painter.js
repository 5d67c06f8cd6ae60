// The little WebGL that the page needs.

const sources = {
  vertex: `attribute vec4 position; uniform mat4 matrix; varying float along;
    void main() { gl_Position = matrix * position; along = position.x / 8.0 + 0.5; }`,
  fragment: `precision mediump float; varying float along;
    void main() { gl_FragColor = vec4(mix(vec3(0.35, 0.6, 1), vec3(1, 0.72, 0.28), along), 1); }`,
};

/**
 * Returns a function that draws a line through the points.
 * @param {HTMLCanvasElement} canvas
 * @param {Float32Array} points
 * @returns {(matrix: Float32Array) => void}
 */
export function makePainter(canvas, points) {
  const gl = canvas.getContext("webgl", { preserveDrawingBuffer: true });
  if (!gl) throw new Error("This page needs WebGL.");
  const program = gl.createProgram();
  for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, stage === gl.VERTEX_SHADER ? sources.vertex : sources.fragment);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, "position");
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, points, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  gl.clearColor(0.15, 0.16, 0.18, 1);
  return (matrix) => {
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, "matrix"), false, matrix);
    gl.drawArrays(gl.LINE_STRIP, 0, points.length / 3);
  };
}
