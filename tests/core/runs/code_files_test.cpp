#include "runs/provenance/code_files.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

TEST(CodeFiles, areToldFromOutputsAndSecretsByTheirPaths)
{
    using enum CodeKind;
    for (const auto& [name, kind] :
         std::map<std::string, CodeKind>{{"src/token.py", Source},
                                         {"runs/train.py", Source},
                                         {"go.sh", Shell},
                                         {"conf/a.json", Configuration},
                                         {"a.yaml", Configuration},
                                         {"state.json", Other},
                                         {"lightning_logs/version_0/hparams.yaml", Other},
                                         {"out/config.json", Other},
                                         {".env.local", Secret},
                                         {"secrets.py", Secret},
                                         {"hf_token.txt", Secret},
                                         {"a/b.pem", Secret}})
        EXPECT_EQ(codeKindOf(name), kind) << name;
}

TEST(CodeFiles, keepCodeThatOnlyMentionsASecret)
{
    for (const char* line : {"login(token=arguments.token)", "def f(password: Optional[str]):",
                             "token = \"<|endoftext|>\"", "{'api_key': api_key_from_file}",
                             "url = f\"https://me:{password}@host\""})
        EXPECT_EQ(withoutCodeSecrets(line, CodeKind::Source, {}), line);
}

RC_GTEST_PROP(CodeFiles, getTheirOwnSecretsBackFromAnUnchangedFile, ())
{
    const auto line = rc::gen::element<std::string>(
        "token = 'sesame-1'", "token = 'sesame-2'", "x = 1", "", "\r", "sesame-3",
        "f(password='sesame-4', secret=\"sesame-5\")", "a sesame-3 b sesame-3", "# ***secret***");
    std::string text;
    for (const std::string& each : *rc::gen::container<std::vector<std::string>>(line))
        text += each + "\n";
    const std::string stored =
        withoutCodeSecrets(text, CodeKind::Source, KnownSecrets({"sesame-3"}));
    RC_ASSERT(stored.find("sesame") == std::string::npos);
    RC_ASSERT(withCodeSecrets(stored, text) == text);
}

} // namespace
} // namespace lathe
