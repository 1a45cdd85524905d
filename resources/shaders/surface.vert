// Spreads a grid of quads over the unit square, one triangle strip an instance. LIFTED raises it by the image's heights.

uniform mat4 toClip;
uniform vec2 quads;
uniform vec2 size;         // of the images, in texels
uniform sampler2D image;   // value and height; NaN where there is nothing
uniform sampler2D ground;  // the layer that this one lies on, or this one again
uniform float precedence;  // of two surfaces that coincide, the higher number is seen

out vec2 position;  // in texels
out float solid;    // below 1 in a triangle with a corner of unknown height

// Beyond its shoreline a layer follows the ground, so that it meets the bank without a gap.
float heightAt(vec2 corner) {
  ivec2 texel = ivec2(clamp(corner / quads * size, vec2(0.0), size - 1.0));
  float own = texelFetch(image, texel, 0).g;
  float below = texelFetch(ground, texel, 0).g;
  return isnan(own) || below > own ? below : own;
}

// Beyond the edge of the mesh a corner takes its neighbours' height. The fragment shader cuts the true outline.
vec2 heightAndSolidity(vec2 corner) {
  float height = heightAt(corner);
  if (!isnan(height)) return vec2(height, 1.0);
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 9; ++i) {
    height = heightAt(corner + vec2(i % 3 - 1, i / 3 - 1));
    if (!isnan(height)) sum += vec2(height, 1.0);
  }
  return sum.y > 0.0 ? sum / sum.y : sum;
}

void main() {
  vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2);
#ifdef LIFTED
  vec2 lift = heightAndSolidity(corner);
#else
  vec2 lift = vec2(0.0, 1.0);
#endif
  position = corner / quads * size;
  solid = lift.y;
  gl_Position = toClip * vec4(corner / quads, lift.x, 1.0);
  gl_Position.z -= 4e-6 * precedence * gl_Position.w;
}
