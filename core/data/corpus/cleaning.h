#pragma once

#include "base/hash.h"

namespace lathe {

/// Options for cleaning a source's rows into sentences, and for assigning them to splits.
struct CleaningRules {
    bool trim = true;
    std::int64_t minCharacters = 1;
    std::int64_t maxCharacters = 0; ///< 0 means no limit
    double validationFraction = 0.01;
    double testFraction = 0.01;
    std::int64_t seed = 0;
    /// Assigns a split by the hash of the trimmed text even when `trim` is off, so that sentences
    /// that differ only in outer white space stay together. False only under DataRules::Version1.
    bool splitsByTrimmedText = true;
};

/// What happens to a sentence: the split it goes to, or the reason it is dropped.
enum class Disposition : std::uint8_t {
    Train,
    Validation,
    Test,
    Empty,
    Duplicate,
    Short,
    Long,
    SpaceMarker
};

/// The names that stats.json and dropped.jsonl use for Disposition::Empty and those after it.
inline constexpr std::array dropReasons{"empty", "duplicate", "too_short", "too_long",
                                        "space_marker"};

/// One line of a source row's text, normalized to NFC.
struct Sentence {
    Disposition disposition = Disposition::Train;
    Digest hash{};
    std::int64_t line = 0; ///< where its row starts in the source
    std::string_view text;
    std::string_view document;

    bool isKept() const { return disposition < Disposition::Empty; }
    /// A hash that is equal for sentences that differ only in leading or trailing white space.
    Digest trimmedHash() const;
};

/// Cleans a batch from SourceReader::nextBatch(). Returns the packed sentences, with duplicates not
/// yet removed, and their number.
std::pair<std::string, std::int64_t> cleanBatch(std::string_view batch, const CleaningRules& rules);

/// Removes and returns the first of the sentences that cleanBatch() packed.
Sentence takeSentence(std::string_view& sentences);

} // namespace lathe
