// Colours an image by its values. SHADED also lights it by its heights, and interpolates between texels.

//VTK::Output::Dec

uniform vec2 size;
uniform sampler2D image;
uniform sampler2D colours;  // 256 by 1
uniform vec2 range;         // the value of the first colour, and the span to the last
uniform float slopeScale;   // turns a difference in height between two texels into a slope
uniform float shading;      // from 0 to 1
uniform float opaqueFrom;   // values between zero and this let the ground show through; or zero

in vec2 position;
in float solid;

vec2 texelAt(vec2 place) { return texelFetch(image, ivec2(clamp(place, vec2(0.0), size - 1.0)), 0).rg; }

vec3 colourOf(float value) {
  float fraction = clamp((value - range.x) / range.y, 0.0, 1.0);
  return texelFetch(colours, ivec2(fraction * 255.0 + 0.5, 0), 0).rgb;
}

// Lambert's law for a sun in the north-west, scaled so that level ground keeps its colour.
float brightness(vec2 slope) {
  const vec3 sun = vec3(-0.5, 0.5, 0.7071);
  float lit = max(dot(normalize(vec3(-slope, 1.0)), sun), 0.0) / sun.z;
  return mix(1.0, lit, 0.55 * shading);
}

float orZero(float number) { return isnan(number) ? 0.0 : number; }

void main() {
#ifdef SHADED
  vec2 low = floor(position - 0.5);
  vec2 f = position - 0.5 - low;
  vec2 a = texelAt(low), b = texelAt(low + vec2(1, 0)), c = texelAt(low + vec2(0, 1)), d = texelAt(low + vec2(1, 1));

  // Texels without a value get no weight, and the outline runs where half the weight is left.
  vec4 values = vec4(a.r, b.r, c.r, d.r);
  bvec4 missing = isnan(values);
  vec4 weights = mix(vec4((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y), vec4(0.0), missing);
  float coverage = dot(weights, vec4(1.0));
  if (coverage < 0.5 || solid < 0.999) discard;

  vec2 rise = vec2(orZero(mix(b.g - a.g, d.g - c.g, f.y)), orZero(mix(c.g - a.g, d.g - b.g, f.x)));
  float value = dot(weights, mix(values, vec4(0.0), missing)) / coverage;
  vec3 colour = colourOf(value) * brightness(rise * slopeScale);
#else
  float value = texelAt(position).r;
  if (isnan(value)) discard;
  vec3 colour = colourOf(value);
#endif
  gl_FragData[0] = vec4(colour, opaqueFrom > 0.0 ? mix(0.25, 1.0, clamp(value / opaqueFrom, 0.0, 1.0)) : 1.0);
}
