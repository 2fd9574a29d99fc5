#pragma once

#include <string>
#include <vector>

// What the name of a column in a table of pairs says about it.
namespace lathe {

/// Whether a column is a key, which identifies a row or a cluster and describes no record.
enum class KeyHint {
    None,
    Evidence, ///< an identifier that the thing itself has: a model number, an ISBN, a phone
    IfCodes,  ///< such as customer_no or entity, which is a key when it holds codes
    Key       ///< such as id or cluster_id
};

KeyHint keyHintOf(std::string_view column);

/// Whether a column is named like a match label, such as is_match or duplicate.
bool isMatchLabelName(std::string_view column);

/// The lower-case words of a column's name, without its side marker: "ClusterID_left" gives
/// "cluster" and "id".
std::vector<std::string> wordsOfColumn(std::string_view column);

} // namespace lathe
