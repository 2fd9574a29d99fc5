#include "base/secrets/secrets.h"

#include "base/name_words.h"
#include "base/strings.h"

#include <algorithm>
#include <array>
#include <span>

namespace lathe {
namespace {

/// Before "token", these name a token of a text and not a credential.
constexpr std::string_view textTokenKinds =
    "pad padding eos bos eot eod eog eol sos unk unknown oov cls class sep separator mask special "
    "start begin end stop per max min num n first last next prev image img video audio vision "
    "patch decoder encoder prefix suffix middle placeholder initializer instance trigger blank "
    "delimiter newline space sentinel lang language task query doc document prompt sub word "
    "subword char register dist distillation think pooling target null yes no true false positive "
    "negative marker injection control ignore each every by to";
/// Before "key", these words make it a credential; sort_key and label_key are not credentials.
constexpr std::string_view secretKeyKinds =
    "api access secret private license licence auth account client app application encryption "
    "decryption signing ssh subscription master service admin consumer shared storage deploy "
    "wandb comet neptune mlflow openai anthropic hf huggingface kaggle aws azure gcp google s3";
/// After a secret's name, these say that the value is only about the secret.
constexpr std::string_view wordsAboutSecrets =
    "file path dir folder name names type kind method mode provider len length size count env var "
    "url uri endpoint header column col field expiry ttl timeout required enabled stdin prompt";
/// The only words that may follow "token" in a credential's name; token_dropout is no credential.
constexpr std::string_view wordsAfterTokens =
    "value string str hf hub github gitlab wandb api auth prod production dev staging read write";

bool isNumberWord(const std::string& word)
{
    return word.find_first_not_of("0123456789") == std::string::npos;
}

bool namesSecretAt(const std::vector<std::string>& words, std::size_t at)
{
    const std::string word = words[at].substr(0, words[at].find_last_not_of("0123456789") + 1);
    const std::string before = at == 0 ? "" : words[at - 1];
    const std::span after = std::span(words).subspan(at + 1);
    // The kind is the word before, unless the two are run together, as in "apikey".
    const auto kindOf = [&](std::string_view ending) {
        return word == ending ? before : word.substr(0, word.size() - ending.size());
    };
    if (word.ends_with("token"))
        return !isListed(kindOf("token"), textTokenKinds) &&
               std::ranges::all_of(after, [](const std::string& next) {
                   return isNumberWord(next) || isListed(next, wordsAfterTokens);
               });
    if (before == "no" || (!after.empty() && isListed(after.back(), wordsAboutSecrets)))
        return false;
    if (word.ends_with("key") || word == "keys")
        return isListed(word == "keys" ? before : kindOf("key"), secretKeyKinds);
    if (word == "tokens")
        return isListed(before, "api access auth hf hub");
    if (word == "pass")
        return after.empty() &&
               (before.empty() || isListed(before, "db database user admin root smtp mail ftp "
                                                   "proxy redis mysql pg postgres ssh login"));
    if (isListed(word, "auth pat pw pwd cookie bearer jwt"))
        return after.empty();
    return std::ranges::any_of(std::array{"password", "passwords", "passwd", "passphrase",
                                          "passcode", "secret", "secrets", "credential",
                                          "credentials", "authorization"},
                               [&](const char* ending) { return word.ends_with(ending); });
}

} // namespace

bool isSecretName(std::string_view name)
{
    if (name == "PWD") // the shell's current folder
        return false;
    // By custom, an environment variable that ends in _KEY is a credential.
    if (name.ends_with("_KEY") &&
        std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
        return true;
    const std::vector<std::string> words = wordsOfName(name.substr(0, 1000));
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (namesSecretAt(words, at))
            return true;
    }
    return false;
}

bool canBeSecret(std::string_view value)
{
    const bool isVariable =
        value.size() > 1 && value.front() == '$' &&
        value.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789{}", 1) == value.npos;
    return !value.empty() && !isVariable &&
           !isListed(lowered(value), "true false yes no none null");
}

} // namespace lathe
