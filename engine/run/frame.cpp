#include "engine/run/frame.h"

#include "engine/base/errors.h"

namespace fieldscope {

bool FieldVersion::operator==(const FieldVersion& other) const {
  const auto same = [](const auto& a, const auto& b) { return !a.owner_before(b) && !b.owner_before(a); };
  return serial == other.serial && same(values, other.values) && same(heights, other.heights);
}

float* Frame::writable(const Executor& exec, const std::string& key, std::size_t size) {
  std::shared_ptr<Buffer<float>>& buffer = slot[key];
  if (!buffer || buffer->size() != size) buffer = std::make_shared<Buffer<float>>(exec, size);
  fields[key] = buffer;
  return buffer->data();
}

std::shared_ptr<const Buffer<float>> Frame::find(std::string_view key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? nullptr : found->second;
}

const float* Frame::values(const std::string& key, std::size_t count) const {
  const auto buffer = find(key);
  if (buffer && buffer->size() < count) throw RunError("the field '" + key + "' has too few values");
  return buffer ? buffer->data() : nullptr;
}

FieldVersion Frame::version_of(const Field& field) const {
  return {find(field.key), find(field.height), slot.contains(field.key) || slot.contains(field.height) ? serial : 0};
}

Frame upload_frame(const Executor& exec, const HostFields& fields) {
  Frame frame;
  for (const auto& [key, values] : fields) frame.fields[key] = std::make_shared<Buffer<float>>(exec, values);
  return frame;
}

}  // namespace fieldscope
