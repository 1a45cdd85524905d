// Colours an image by its values. SHADED also lights it by its heights, and interpolates between texels
// unless NEAREST. CYCLIC repeats the colours beyond the range. LABELS and SIGNS are the palettes of those names.
// LOGARITHMIC takes the range for one of common logarithms. TRIMMED leaves out what is beyond it. CONTOURS draws those.

//VTK::Output::Dec

uniform vec2 size;
uniform sampler2D image;
uniform sampler2D colours;  // 256 by 1
uniform vec2 range;         // the value of the first colour, and the span to the last
uniform vec2 slopeScale;    // turns a difference in height between two texels into a slope
uniform float shading;      // from 0 to 1
uniform float opaqueFrom;   // values between zero and this let the ground show through; or zero
uniform vec2 contours;      // the step between levels, and half a line's width in pixels

in vec2 position;
in float solid;

vec2 texelAt(vec2 place) { return texelFetch(image, ivec2(clamp(place, vec2(0.0), size - 1.0)), 0).rg; }

// In the terms of the range.
float scaled(float value) {
#ifdef LOGARITHMIC
  // Just under the range for all below it, where contours would crowd without end.
  return max(value <= 0.0 ? -100.0 : log2(value) * 0.30103, range.x - 0.01);
#else
  return value;
#endif
}

vec3 colourOf(float value) {
#if defined(LABELS)
  // Fibonacci hashing puts consecutive labels far apart. The shift does so for labels that are a row apart.
  uint label = uint(abs(value));
  float fraction = float((label ^ (label >> 11)) * 2654435769u >> 24) / 255.0;
#elif defined(SIGNS)
  float fraction = step(0.0, value);
#elif defined(CYCLIC)
  float fraction = fract((scaled(value) - range.x) / range.y);
#else
  float fraction = clamp((scaled(value) - range.x) / range.y, 0.0, 1.0);
#endif
  return texelFetch(colours, ivec2(fraction * 255.0 + 0.5, 0), 0).rgb;
}

float opacityOf(float value) {
#ifdef SIGNS
  return pow(abs(value), 0.25);  // of the marked share, so that a lone mark is faint but not lost
#else
  return opaqueFrom > 0.0 ? mix(0.25, 1.0, clamp(value / opaqueFrom, 0.0, 1.0)) : 1.0;
#endif
}

// Lambert's law for a sun in the north-west, scaled so that level ground keeps its colour.
float brightness(vec2 slope) {
  const vec3 sun = vec3(-0.5, 0.5, 0.7071);
  float lit = max(dot(normalize(vec3(-slope, 1.0)), sun), 0.0) / sun.z;
  return mix(1.0, lit, 0.55 * shading);
}

float orZero(float number) { return isnan(number) ? 0.0 : number; }

// Levels are a little low, or noise about a round value would be all contours. NaN for NaN.
float bandOf(float value) { return isnan(value) ? value : floor(scaled(value) / contours.x + 1e-3); }

float bandAt(vec2 place) {
  vec2 low = floor(place - 0.5);
  vec2 f = place - 0.5 - low;
  return bandOf(mix(mix(texelAt(low).r, texelAt(low + vec2(1, 0)).r, f.x),
                    mix(texelAt(low + vec2(0, 1)).r, texelAt(low + vec2(1, 1)).r, f.x), f.y));
}

// Whether the corners of a box about this fragment lie in different bands. Most do not, and are spared the rest.
bool nearContour(vec2 reach) {
  vec2 across = vec2(reach.x, -reach.y);
  float first = bandOf(texelAt(position + reach).r);
  return first != bandOf(texelAt(position - reach).r) || first != bandOf(texelAt(position + across).r) ||
         first != bandOf(texelAt(position - across).r);
}

// The share of four diameters of a small disc on the screen that a level crosses, which smooths the line's edges.
float onContour(mat2 texelsPerPixel) {
  mat2 disc = texelsPerPixel * contours.y * 1.3;
  int diameters = !isnan(texelAt(position).r) && nearContour(abs(disc[0]) + abs(disc[1]) + 0.5) ? 4 : 0;
  float crossed = 0.0;
  for (int i = 0; i < diameters; ++i) {
    float angle = 0.3927 + 0.7854 * float(i);
    vec2 reach = disc * vec2(cos(angle), sin(angle));
    float difference = bandAt(position + reach) - bandAt(position - reach);
    if (!isnan(difference) && difference != 0.0) crossed += 0.25;
  }
  return crossed;
}

void main() {
#ifdef CONTOURS
  float inked = onContour(mat2(dFdx(position), dFdy(position)));
#endif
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
#ifdef NEAREST
  float value = texelAt(position).r;
  if (isnan(value)) discard;
#else
  float value = dot(weights, mix(values, vec4(0.0), missing)) / coverage;
#endif
  vec3 colour = colourOf(value) * brightness(rise * slopeScale);
#else
  float value = texelAt(position).r;
  if (isnan(value)) discard;
  vec3 colour = colourOf(value);
#endif
#ifdef TRIMMED
  if (scaled(value) < range.x || scaled(value) > range.x + range.y) discard;
#endif
#ifdef CONTOURS
  colour = mix(colour, vec3(dot(colourOf(value), vec3(0.3, 0.6, 0.1)) > 0.4 ? 0.0 : 0.95), 0.8 * inked);
#endif
  gl_FragData[0] = vec4(colour, opacityOf(value));
}
