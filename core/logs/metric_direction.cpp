#include "logs/metric_direction.h"

#include "base/name_words.h"
#include "base/strings.h"

#include <array>

namespace lathe {
namespace {

constexpr std::string_view lowerWords =
    "err errs ppl pplx perp nll xent xe bce cce wer cer eer ter mae mse rmse msle rmsle mape smape "
    "wmape wape mdape maape mase rmsse wrmsse nrmse rrmse nmse nmae rmspe mspe medae rmsd sse rae "
    "rse crps kl kld kldiv jsd mmd emd fid fvd lpips niqe brisque mcd ece mce bpc bpb bpd fpr fnr "
    "fdr frr epe fde minade minfde mpjpe pampjpe hd95 assd absrel sqrel silog aic bic regret "
    "hinge huber logcosh pinball latency";
/// Words that mean lower is better but also name models, data sets or layers. Any other word with a
/// direction overrules them.
constexpr std::string_view weakLowerWords =
    "ce l1 l2 der mer wil ser ber ade mad kid fad far hd ape cost dist residual penalty "
    "hamming brier mr runtime toxicity";
constexpr std::string_view higherWords =
    "acc f1 f2 fbeta fscore fmeasure auc auroc auprc aupr ap map mrr ndcg iou miou dice r2 mcc "
    "kappa chrf meteor cider psnr ssim snr sdr pesq stoi tpr tnr em hit hits corr return returns";

// The stems match inside a word too, as in "worderrorrate".
constexpr std::array lowerStems{
    "error",         "perplexit",  "crossentrop", "divergence",     "distance",    "deviance",
    "deviation",     "misclassif", "hausdorff",   "chamfer",        "wasserstein", "levenshtein",
    "bitsper",       "falsepos",   "falseneg",    "falsealarm",     "falseaccept", "falsereject",
    "missrate",      "meanrank",   "medianrank",  "failure",        "mistake",     "discrepancy",
    "inaccura",      "dissimilar", "negloglik",   "negativeloglik", "meansquare",  "meanabsolute",
    "daviesbouldin", "inertia"};
constexpr std::array higherStems{"accura",      "precision",   "recall",     "bleu",
                                 "rouge",       "reward",      "jaccard",    "sensitivity",
                                 "specificity", "correlation", "pearson",    "spearman",
                                 "similarity",  "likelihood",  "exactmatch", "success",
                                 "reduction",   "improvement", "reciprocal"};

/// Strips split names and trailing digits from a word: "valmape2" gives "mape".
std::string_view withoutSplitOrNumber(std::string_view word)
{
    for (const std::string_view split :
         {"validation", "valid", "val", "eval", "test", "train", "dev", "best", "mean", "avg"}) {
        if (word.size() > split.size() && word.starts_with(split))
            word.remove_prefix(split.size());
        else if (word.size() > split.size() && word.ends_with(split))
            word.remove_suffix(split.size());
    }
    return word.substr(0, word.find_last_not_of("0123456789") + 1);
}

bool isMetricWordIn(std::string_view word, std::string_view list)
{
    const std::string_view bare = withoutSplitOrNumber(word);
    return isListed(word, list) || isListed(bare, list) ||
           (bare.size() > 3 && bare.ends_with('s') &&
            isListed(bare.substr(0, bare.size() - 1), list));
}

bool namesLoss(const std::string& word)
{
    return word.find("loss") != std::string::npos && !word.starts_with("lossless") &&
           !word.starts_with("colossal") && !word.starts_with("blossom") &&
           !withoutSplitOrNumber(word).starts_with("gloss");
}

MetricDirection directionOfWords(std::vector<std::string> words)
{
    // What follows "at" is a condition, as in "tpr_at_fpr_1".
    if (!words.empty())
        words.erase(std::find(words.begin() + 1, words.end(), "at"), words.end());
    // scikit-learn's scorers, such as neg_log_loss, negate an error. "neg_loss" alone is more
    // likely the loss on the negative examples.
    const auto negation = std::ranges::find(words, "neg");
    const bool isNegated = words.end() - negation > 1 && negation[1] != "loss" &&
                           !negation[1].starts_with("dist") &&
                           joined(words, "").find("negloglik") == std::string::npos;
    const MetricDirection lower = isNegated ? MetricDirection::Higher : MetricDirection::Lower;
    if (std::ranges::any_of(words, namesLoss))
        return lower;

    MetricDirection found = MetricDirection::None;
    std::string before; // the words so far, run together
    for (const std::string& word : words) {
        const std::size_t start = before.size();
        before += word;
        // A stem may span words, as in "bits_per_byte", and counts at the word where it ends.
        const auto endsHere = [&](std::string_view stem) {
            return before.find(stem, start < stem.size() ? 0 : start - stem.size() + 1) !=
                   std::string::npos;
        };
        if (isMetricWordIn(word, lowerWords) || std::ranges::any_of(lowerStems, endsHere))
            found = lower;
        else if (isMetricWordIn(word, higherWords) || std::ranges::any_of(higherStems, endsHere))
            found = MetricDirection::Higher;
    }
    if (found != MetricDirection::None)
        return found;
    const auto has = [&](std::string_view list) {
        return std::ranges::any_of(
            words, [&](const std::string& word) { return isMetricWordIn(word, list); });
    };
    return has(weakLowerWords) ? lower
           : has("score")      ? MetricDirection::Higher
                               : MetricDirection::None;
}

} // namespace

MetricDirection directionOf(std::string_view metric)
{
    const std::string name = replaced(metric.substr(0, 1000), "@", " at ");
    const MetricDirection direction = directionOfWords(wordsOfName(name));
    // Capitals do not always start words: "MaPe".
    return direction != MetricDirection::None ? direction
                                              : directionOfWords(wordsOfName(lowered(name)));
}

} // namespace lathe
