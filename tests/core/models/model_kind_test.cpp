#include "models/sidecar/model_kind.h"
#include "models/sidecar/model_sidecar.h"
#include "support/scratch.h"

#include <gtest/gtest.h>

namespace lathe {
namespace {

TEST(ModelKind, IsTheModelTypeOfConfigJson)
{
    const test::Scratch scratch;
    EXPECT_EQ(kindOfModel(scratch.path()), KindOfModel::Encoder);
    scratch.write("config.json", R"({"model_type": "lathe-classifier"})");
    EXPECT_EQ(kindOfModel(scratch.path()), KindOfModel::Classifier);
    scratch.write("config.json", R"({"model_type": "lathe-merges"})");
    EXPECT_EQ(kindOfModel(scratch.path()), KindOfModel::Merges);
    scratch.write("config.json", R"({"model_type": "bert", "_name_or_path": "lathe-classifier"})");
    EXPECT_EQ(kindOfModel(scratch.path()), KindOfModel::Encoder);
}

TEST(ModelKind, IsTheSidecarsJobWhenConfigJsonIsDamaged)
{
    const test::Scratch scratch;
    scratch.write("config.json", "{");
    scratch.write(sidecarFileName,
                  "{version: 2, job: classifier, run: r, step: 1, fingerprint: {}}\n");
    EXPECT_EQ(kindOfModel(scratch.path()), KindOfModel::Classifier);
}

TEST(ModelKind, AnEncodersHeadOrModulesSayWhatItGives)
{
    const test::Scratch scratch;
    const auto kindWith = [&](const std::string& fields) {
        scratch.write("config.json", R"({"model_type": "bert")" + fields + "}");
        return kindOfModel(scratch.path());
    };
    const std::string head = R"(, "architectures": ["BertForSequenceClassification"])";
    EXPECT_EQ(kindWith(head), KindOfModel::TextClassifier);
    EXPECT_EQ(kindWith(head + R"(, "num_labels": 1)"), KindOfModel::Encoder);
    scratch.write("modules.json", R"([{"type": "sentence_transformers.models.Pooling"}])");
    EXPECT_EQ(kindWith(head + R"(, "id2label": {"0": "match"})"), KindOfModel::Encoder);
    EXPECT_EQ(kindWith(""), KindOfModel::SentenceEncoder);
}

} // namespace
} // namespace lathe
