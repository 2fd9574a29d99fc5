#pragma once

#include "data/corpus/token_data.h"

namespace lathe {

/// What a finished encode run answers through Workspace::ask(): one sentence of its token data.
struct ReadSentence {
    static constexpr const char* name = "stored-sentence";
    using Answer = StoredSentence;

    std::size_t split = 0;   ///< an index into splitNames
    std::uint64_t index = 0; ///< from 0
};

} // namespace lathe
