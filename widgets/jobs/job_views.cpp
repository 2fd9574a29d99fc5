#include "widgets/runs/job_views.h"
#include "widgets/jobs/classifier/classifier_views.h"
#include "widgets/jobs/corpus/corpus_views.h"
#include "widgets/jobs/cross_encoder/cross_encoder_views.h"
#include "widgets/jobs/encode/encode_views.h"
#include "widgets/jobs/match/match_views.h"
#include "widgets/jobs/merges/merges_views.h"
#include "widgets/jobs/predict/predict_views.h"
#include "widgets/jobs/text_classifier/text_classifier_views.h"
#include "widgets/jobs/tokenizer/tokenizer_views.h"

namespace lathe {

const std::vector<JobViews>& jobViews()
{
    static const std::vector<JobViews> all{
        // One line for each job that has views of its own.
        crossEncoderViews(),   //
        matchViews(),          //
        classifierViews(),     //
        textClassifierViews(), //
        predictViews(),        //
        mergesViews(),         //
        corpusViews(),         //
        tokenizerViews(),      //
        encodeViews(),         //
    };
    return all;
}

} // namespace lathe
