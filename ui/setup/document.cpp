#include "ui/setup/document.h"

#include <utility>

namespace fieldscope::ui {
namespace {

Case under(const std::filesystem::path& file, const Case& content) {
  return file == content.file() ? content : content.moved_to(file);
}

}  // namespace

Document::Document(Case content, bool hasFile)
    : content_(std::move(content)),
      savedValues_(content_.values()),
      problems_(content_.problems()),
      hasFile_(hasFile) {}

void Document::edit(const std::function<void(Case&)>& change) {
  try {
    change(content_);
  } catch (const InputError& error) {
    emit failed({error.what(), true});
  }
  problems_ = content_.problems();
  emit edited();
}

void Document::saveAs(const std::filesystem::path& file, const Continuation& then) {
  const auto write = [moved = under(file, content_)] {
    write_case(moved);
    return moved;
  };
  const auto adopt = [this, then](const Case& written) {
    content_ = under(written.file(), content_);  // it may have been edited meanwhile
    savedValues_ = written.values();
    hasFile_ = true;
    emit saved();
    if (then) then();
  };
  inBackground(this, write, adopt, [this](const Failure& failure) { emit failed(failure); });
}

}  // namespace fieldscope::ui
