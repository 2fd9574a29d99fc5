#pragma once

#include "base/message.h"

#include <memory>
#include <string>

namespace lathe {

/// The fields that encoding needs from one line of a corpus's JSON Lines file.
struct CorpusRow {
    std::string_view text;
    std::string_view source;
    Message fault; ///< why the row cannot be used; empty for a good row
};

/// Parses a corpus's JSON Lines and checks each text against its text_hash. The views in a
/// CorpusRow are valid until the next parse().
class CorpusRowParser {
public:
    CorpusRowParser();
    ~CorpusRowParser();

    CorpusRow parse(std::string_view line);

private:
    struct Buffers;
    std::unique_ptr<Buffers> m_buffers;
};

} // namespace lathe
