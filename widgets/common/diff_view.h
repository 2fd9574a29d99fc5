#pragma once

#include <QPlainTextEdit>

namespace lathe {

/// A read-only view that colours the lines of a unified diff.
QPlainTextEdit* makeDiffView(const QString& accessibleName, const char* objectName);

} // namespace lathe
