#pragma once

/// Values of Check::name. Scripts read them from the command line's JSON, so they never change and
/// are never translated. Check::title() has the words that the window shows.
namespace lathe::checkNames {

// Checks of a model folder, a safetensors file or a data folder.
inline constexpr const char* content = "content";
inline constexpr const char* files = "files";
inline constexpr const char* otherTokenizer = "other tokenizer";
inline constexpr const char* recordTemplate = "template";
inline constexpr const char* scores = "scores";
inline constexpr const char* sidecar = "sidecar";
inline constexpr const char* tensors = "tensors";
inline constexpr const char* threshold = "threshold";
inline constexpr const char* tokenIds = "token ids";

// Checks of an NLA sidecar. The check of a single value is named by that value's dotted key.
inline constexpr const char* checkpointSidecar = "checkpoint's sidecar";
inline constexpr const char* criticPrompts = "critic prompts";
inline constexpr const char* criticSuffix = "critic suffix";
inline constexpr const char* injectionScale = "injection scale";
inline constexpr const char* keysAndValues = "keys and values";
inline constexpr const char* laterPrompts = "later prompts";
inline constexpr const char* leftNeighbour = "left neighbour";
inline constexpr const char* marker = "marker";
inline constexpr const char* markerInPrompt = "marker in the prompt";
inline constexpr const char* prefixCache = "prefix cache";
inline constexpr const char* rightNeighbour = "right neighbour";
inline constexpr const char* tokens = "tokens";
inline constexpr const char* unknownToken = "unknown token";

} // namespace lathe::checkNames
