#include "ui/setup/document.h"

#include <QDateTime>
#include <QFileInfo>
#include <utility>

namespace fieldscope::ui {
namespace {

Case under(const std::filesystem::path& file, const Case& content) {
  return file == content.file() ? content : content.moved_to(file);
}

qint64 timeOf(const std::filesystem::path& file) { return QFileInfo(file).lastModified().toMSecsSinceEpoch(); }

}  // namespace

Document::Document(Case content, bool hasFile)
    : content_(std::move(content)),
      savedValues_(content_.values()),
      problems_(content_.problems()),
      hasFile_(hasFile),
      fileTime_(timeOf(content_.file())) {}

bool Document::fileChanged() const {
  return QFileInfo(content_.file()).exists() && timeOf(content_.file()) != fileTime_;
}

void Document::markRecovered(qint64 fileTime) {
  savedValues_.reset();
  fileTime_ = fileTime;
}

void Document::edit(const std::function<void(Case&)>& change, const std::string& typedInto) {
  Case before = content_;
  try {
    change(content_);
  } catch (const InputError& error) {
    emit failed({error.what(), true});
  }
  if (content_.values() != before.values()) {
    if (typedInto.empty() || typedInto != typedInto_) past_.push_back(std::move(before));
    future_.clear();
    typedInto_ = typedInto;
  }
  announceEdit();
}

void Document::travel(std::vector<Case>& from, std::vector<Case>& to) {
  if (from.empty()) return;
  Case restored = under(content_.file(), from.back());
  from.pop_back();
  to.push_back(std::exchange(content_, std::move(restored)));
  typedInto_.clear();
  announceEdit();
}

void Document::announceEdit() {
  sketch_.cancel();
  problems_ = content_.problems();
  handles_.refresh();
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
    fileTime_ = timeOf(written.file());
    emit saved();
    if (then) then();
  };
  inBackground(this, write, adopt, [this](const Failure& failure) { emit failed(failure); });
}

}  // namespace fieldscope::ui
