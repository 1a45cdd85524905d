#include "ui/window/manual_page.h"

#include <QEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace fieldscope::ui {
namespace {

constexpr int pictureWidth = 720;

/// As GitHub makes it.
QString anchorOf(const QString& heading) {
  static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

void typesetBlock(const QTextBlock& block, const QPalette& palette) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  if (format.headingLevel() > 0) {
    format.setTopMargin(format.headingLevel() == 1 ? 0 : 20);
    format.setBottomMargin(8);
    QTextCharFormat anchor;
    anchor.setAnchor(true);
    anchor.setAnchorNames({anchorOf(block.text())});
    cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(anchor);
  } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
    format.setBackground(palette.alternateBase());
    format.setNonBreakableLines(false);
  }
  cursor.setBlockFormat(format);
}

void typesetTable(QTextTable& table, const QPalette& palette) {
  QTextTableFormat format = table.format();
  format.setBorderCollapse(true);
  format.setBorder(1);
  format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  format.setBorderBrush(palette.mid());
  format.setCellSpacing(0);
  format.setCellPadding(5);
  format.setTopMargin(8);
  format.setBottomMargin(8);
  table.setFormat(format);
}

}  // namespace

ManualPage::ManualPage() {
  setFrameShape(QFrame::NoFrame);
  setOpenExternalLinks(true);
  document()->setDocumentMargin(20);
  // Going back and forward reads a page without doSetSource.
  connect(this, &QTextBrowser::sourceChanged, this, &ManualPage::typeset);
}

QVariant ManualPage::loadResource(int type, const QUrl& name) {
  QVariant bytes = QTextBrowser::loadResource(type, name);
  if (type != QTextDocument::ImageResource) return bytes;
  QImage picture = QImage::fromData(bytes.toByteArray());
  if (picture.width() > pictureWidth) {
    picture = picture.scaledToWidth(qRound(pictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
  }
  return picture;
}

void ManualPage::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
  QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
  if (name.hasFragment()) scrollToAnchor(name.fragment());  // which has only just been made
}

void ManualPage::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() != QEvent::PaletteChange || source().isEmpty()) return;
  const int position = verticalScrollBar()->value();
  reload();  // colours are part of the text
  verticalScrollBar()->setValue(position);
}

void ManualPage::typeset() {
  QTextCursor edit(document());
  edit.beginEditBlock();
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) typesetBlock(block, palette());
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) typesetTable(*table, palette());
  }
  edit.endEditBlock();
}

}  // namespace fieldscope::ui
