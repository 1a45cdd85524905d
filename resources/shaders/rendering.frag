// Shows an image that has its colours already. One that is smaller than the screen is interpolated.

//VTK::Output::Dec

uniform vec2 size;  // of the image, which fills the texture's lower left corner
uniform sampler2D image;

in vec2 position;

void main() {
  vec2 texel = clamp(position * size, vec2(0.5), size - 0.5);
  gl_FragData[0] = texture(image, texel / vec2(textureSize(image, 0)));
}
