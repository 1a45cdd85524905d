// Covers the screen with a strip of two triangles.

out vec2 position;  // from 0 to 1

void main() {
  position = vec2(gl_VertexID / 2, gl_VertexID % 2);
  gl_Position = vec4(2.0 * position - 1.0, 0.0, 1.0);
}
