#pragma once

#include "data/corpus/token_data.h"
#include "data/tables/table_layout.h"

namespace lathe {

// Questions for Workspace::inspect() about any file or folder.

/// What a path holds, by the names of its files alone.
struct PathFacts {
    bool exists = false;
    bool isFolder = false;
    FolderKind kind = FolderKind::Other;
    bool isArtifact = false;
    bool holdsTensors = false;
    bool holdsTokenizer = false;
    bool holdsTables = false; ///< a folder with tables, and no log of metrics
    bool holdsTrainerLog = false;
};

struct IdentifyPath {
    static constexpr const char* name = "identify";
    using Answer = PathFacts;

    Path path;
};

/// As findPythonEnvironments(). `project` may be empty.
struct FindEnvironments {
    static constexpr const char* name = "environments";
    using Answer = std::vector<Path>;
    Path project;
};

/// What `lathe inspect` says of a path before it reads a table or an artifact.
struct PathDescription {
    enum class Kind { Text, Artifact, Table };

    Kind kind = Kind::Table;
    Json facts; ///< as the command prints them; for an artifact, those of its tokenizer
    std::optional<StoredSentence> sentence; ///< of token data
};

struct DescribePath {
    static constexpr const char* name = "describe";
    using Answer = PathDescription;

    std::string location;
    bool needsArtifact = false; ///< anything that could be a table or a tokenizer is refused
    MovedInputs moved;
    std::size_t split = 0;
    std::optional<std::uint64_t> sentence; ///< given, it refuses all but token data
};

/// A table that has been read to its end.
struct TableDescription {
    TableLayout layout;
    std::int64_t rows = 0;
    std::int64_t blankRows = 0;
    std::vector<std::vector<std::string>> head;
};

/// Refused with choices where the table can be read in several ways.
struct DescribeTable {
    static constexpr const char* name = "table";
    using Answer = TableDescription;

    Path path;
    std::vector<std::string> settings; ///< such as "data.header=yes"
};

} // namespace lathe
