<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP" sourcelanguage="en">
<context>
    <name>ComparePage</name>
    <message>
        <source>The log of %1 is damaged, so points are missing.</source>
        <translation>%1 のログが破損しているため、一部の点が欠けています。</translation>
    </message>
    <message>
        <source>%1, mean of %2</source>
        <translation>%1（%2 件の平均）</translation>
    </message>
    <message>
        <source>Fetching every point of the seeds that are in different workspaces. Clear “Group seeds” to see their curves now.</source>
        <translation>別々のワークスペースにあるシードについて、すべてのデータ点を取得しています。曲線をすぐに見るには「シードをまとめる」をオフにしてください。</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>English</source>
        <comment>the name of this translation&apos;s language</comment>
        <translation>日本語（モデルによる翻訳）</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>%1: %2 of %3</source>
        <translation>%1: %2 / %3</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>%1
id %2</source>
        <translation>%1
ID %2</translation>
    </message>
    <message>
        <source>merge rank %1</source>
        <translation>マージ順位 %1</translation>
    </message>
    <message>
        <source>log probability %1</source>
        <translation>対数確率 %1</translation>
    </message>
    <message>
        <source>numbers over time, such as 1, 2.5, 4</source>
        <translation>時系列の数値（例: 1, 2.5, 4）</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数値</translation>
    </message>
    <message>
        <source>More</source>
        <translation>その他</translation>
    </message>
    <message>
        <source>no token</source>
        <translation>トークンなし</translation>
    </message>
    <message>
        <source>This character is not in the vocabulary, so it becomes bytes or the unknown token.</source>
        <translation>この文字は語彙にないため、バイトまたは未知トークンになります。</translation>
    </message>
    <message>
        <source>Copy table as %1</source>
        <translation>表を %1 としてコピー</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>表をコピー</translation>
    </message>
</context>
<context>
    <name>RunDialogs</name>
    <message>
        <source>Tags</source>
        <translation>タグ</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>メモ</translation>
    </message>
    <message>
        <source>Name, tags and note</source>
        <translation>名前・タグ・メモ</translation>
    </message>
    <message numerus="yes">
        <source>Tags of %n runs</source>
        <translation>
            <numerusform>%n 件の実行のタグ</numerusform>
        </translation>
    </message>
    <message>
        <source>Search</source>
        <translation>検索</translation>
    </message>
    <message>
        <source>comma-separated</source>
        <translation>カンマ区切り</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>%1 byte</source>
        <translation>%1 バイト</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 バイト</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged: %2.</source>
        <translation>%1 は途中で切れているか、破損しています: %2。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: %2</source>
        <translation>%1 を取得できません: %2</translation>
    </message>
    <message>
        <source>%1 is larger than %2.</source>
        <translation>%1 が %2 を超えています。</translation>
    </message>
    <message>
        <source>The disk is full: free some room and try again.</source>
        <translation>ディスクがいっぱいです。空き容量を確保して再試行してください。</translation>
    </message>
    <message>
        <source>Cannot lock %1: %2.</source>
        <translation>%1 をロックできません: %2。</translation>
    </message>
    <message>
        <source>Another program keeps %1 locked.</source>
        <translation>別のプログラムが %1 をロックしています。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>%1 に書き込めません: %2。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>%1 を読み込めません: %2。</translation>
    </message>
    <message>
        <source>Cannot read %1: it is a folder.</source>
        <translation>%1 はフォルダーのため、読み込めません。</translation>
    </message>
    <message>
        <source>Cannot read %1: it is not an ordinary file.</source>
        <translation>%1 は通常のファイルではないため、読み込めません。</translation>
    </message>
    <message>
        <source>Cannot create %1: %2.</source>
        <translation>%1 を作成できません: %2。</translation>
    </message>
    <message>
        <source>no NVIDIA driver is installed (libnvidia-ml.so.1 is missing)</source>
        <translation>NVIDIA ドライバーがインストールされていません（libnvidia-ml.so.1 がありません）</translation>
    </message>
    <message>
        <source>the NVIDIA driver is not running; see what nvidia-smi says</source>
        <translation>NVIDIA ドライバーが動作していません。nvidia-smi の出力を確認してください</translation>
    </message>
    <message>
        <source>the NVIDIA driver shows no GPU; check CUDA_VISIBLE_DEVICES</source>
        <translation>NVIDIA ドライバーから GPU が見えません。CUDA_VISIBLE_DEVICES を確認してください</translation>
    </message>
    <message>
        <source>OpenSSL cannot compute hashes.</source>
        <translation>OpenSSL でハッシュを計算できません。</translation>
    </message>
    <message>
        <source>%1: values are nested more than %2 deep.</source>
        <translation>%1: 値の入れ子が %2 段を超えています。</translation>
    </message>
    <message>
        <source>%1 is not valid JSON: %2.</source>
        <translation>%1 は有効な JSON ではありません: %2。</translation>
    </message>
    <message>
        <source>%1 is damaged: %2.</source>
        <translation>%1 は破損しています: %2。</translation>
    </message>
    <message>
        <source>%1 has no format version.</source>
        <translation>%1 に形式のバージョンがありません。</translation>
    </message>
    <message>
        <source>%1 has format version %2, which only a newer Lathe reads.</source>
        <translation>%1 の形式はバージョン %2 です。読み込むには新しい Lathe が必要です。</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 時間 %2 分</translation>
    </message>
    <message>
        <source>Stored data ends too early.</source>
        <translation>保存データが途中で終わっています。</translation>
    </message>
    <message>
        <source>Cannot open %1: %2.</source>
        <translation>%1 を開けません: %2。</translation>
    </message>
    <message>
        <source>Cannot start %1: %2.</source>
        <translation>%1 を起動できません: %2。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 ほか %2 件</translation>
    </message>
    <message>
        <source>too many or too deeply nested values; do its aliases loop?</source>
        <translation>値が多すぎるか、入れ子が深すぎます。エイリアスが循環していませんか？</translation>
    </message>
    <message>
        <source>a key must be plain text.</source>
        <translation>キーはプレーンテキストである必要があります。</translation>
    </message>
    <message>
        <source>the key %1 appears twice.</source>
        <translation>キー %1 が重複しています。</translation>
    </message>
    <message>
        <source>only a mapping can be merged with &apos;&lt;&lt;&apos;.</source>
        <translation>&apos;&lt;&lt;&apos; でマージできるのはマッピングだけです。</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1 の %2 行目: %3</translation>
    </message>
    <message>
        <source>Indent with spaces, not tabs.</source>
        <translation>インデントにはタブではなくスペースを使ってください。</translation>
    </message>
    <message>
        <source>%1 holds several YAML documents, separated by &apos;---&apos;. Keep one in each file.</source>
        <translation>%1 には &apos;---&apos; で区切られた複数の YAML ドキュメントがあります。1 ファイルに 1 つにしてください。</translation>
    </message>
    <message>
        <source>the line is blank</source>
        <translation>空行です</translation>
    </message>
    <message>
        <source>the line is not UTF-8</source>
        <translation>行が UTF-8 ではありません</translation>
    </message>
    <message>
        <source>this is not one whole JSON object</source>
        <translation>1 つの完全な JSON オブジェクトではありません</translation>
    </message>
    <message>
        <source>%1 is missing, or is not a string</source>
        <translation>%1 がないか、文字列ではありません</translation>
    </message>
    <message>
        <source>the text is empty</source>
        <translation>テキストが空です</translation>
    </message>
    <message>
        <source>the text holds a line break</source>
        <translation>テキストに改行が含まれています</translation>
    </message>
    <message>
        <source>text_hash is not the SHA-256 of the text</source>
        <translation>text_hash がテキストの SHA-256 と一致しません</translation>
    </message>
    <message>
        <source>%1, byte %2: a line of more than %3.</source>
        <translation>%1 の %2 バイト目: 行の長さが %3 を超えています。</translation>
    </message>
    <message>
        <source>%1 is not the model that its manifest records: the hashes differ.</source>
        <translation>%1 はマニフェストに記録されたモデルではありません。ハッシュが異なります。</translation>
    </message>
    <message>
        <source>Cannot use %1: %2.</source>
        <translation>%1 を使用できません: %2。</translation>
    </message>
    <message>
        <source>%1 has the special_ids %2, and the model has %3. They must be the same four different ids.</source>
        <translation>%1 の special_ids は %2 ですが、モデルでは %3 です。両者は同じで、かつ互いに異なる 4 つの ID である必要があります。</translation>
    </message>
    <message>
        <source>%1 has an actual_vocab_size of %2, but the model has %3 pieces.</source>
        <translation>%1 の actual_vocab_size は %2 ですが、モデルのピース数は %3 です。</translation>
    </message>
    <message>
        <source>%1 counts %2 %3 in %4, so this tokenizer loses text.</source>
        <translation>%1 によると %4 の %3 が %2 件あり、このトークナイザーではテキストが失われます。</translation>
    </message>
    <message>
        <source>a corpus</source>
        <translation>コーパス</translation>
    </message>
    <message>
        <source>a trained tokenizer</source>
        <translation>学習済みトークナイザー</translation>
    </message>
    <message>
        <source>token data</source>
        <translation>トークンデータ</translation>
    </message>
    <message>
        <source>%1 does not have the status complete, so the folder is unfinished.</source>
        <translation>%1 の status が complete ではないため、このフォルダーは未完成です。</translation>
    </message>
    <message>
        <source>%1 has the format %2, which needs a newer Lathe.</source>
        <translation>%1 の形式は %2 です。新しい Lathe が必要です。</translation>
    </message>
    <message>
        <source>Finding duplicates</source>
        <translation>重複を検出中</translation>
    </message>
    <message>
        <source>%1 has the columns %2 (read as %3). Set data.text to the one that holds the text.</source>
        <translation>%1 の列は %2 です（読み取り形式: %3）。テキストのある列を data.text に設定してください。</translation>
    </message>
    <message>
        <source>%1 has no text.</source>
        <translation>%1 にテキストがありません。</translation>
    </message>
    <message>
        <source>Counting the tokens of %1</source>
        <translation>%1 のトークンを集計中</translation>
    </message>
    <message>
        <source>%1 is cut or damaged. lathe verify says more.</source>
        <translation>%1 は途中で切れているか、破損しています。詳細は lathe verify で確認できます。</translation>
    </message>
    <message>
        <source>This is not the row that was encoded, so %1 or the token data has changed.</source>
        <translation>エンコードした行と異なります。%1 またはトークンデータが変更されています。</translation>
    </message>
    <message>
        <source>%1 has the %2 %3, where %4 is expected.</source>
        <translation>%1 の %2 は %3 ですが、%4 である必要があります。</translation>
    </message>
    <message>
        <source>%1 is not the tokenizer that made %2.</source>
        <translation>%1 は %2 を作成したトークナイザーではありません。</translation>
    </message>
    <message>
        <source>%1 does not have the tokenizer&apos;s vocab_size.</source>
        <translation>%1 の vocab_size がトークナイザーと異なります。</translation>
    </message>
    <message>
        <source>%1 sentence</source>
        <translation>%1 文</translation>
    </message>
    <message>
        <source>%1 sentences</source>
        <translation>%1 文</translation>
    </message>
    <message>
        <source>There is no sentence %1: %2 has %3, counted from 0.</source>
        <translation>文 %1 はありません。%2 にあるのは %3 です（番号は 0 始まり）。</translation>
    </message>
    <message>
        <source>%1, line %2: %3.</source>
        <translation>%1 の %2 行目: %3。</translation>
    </message>
    <message>
        <source>%1, line %2: %3, where %4 has %5.</source>
        <translation>%1 の %2 行目: %3 ですが、%4 では %5 です。</translation>
    </message>
    <message>
        <source>%1, line %2: the file ends, where %3 has %4.</source>
        <translation>%1 の %2 行目: ファイルはここで終わっていますが、%3 には %4 があります。</translation>
    </message>
    <message>
        <source>%1 has %2 as the %3 of %4, but the rows give %5.</source>
        <translation>%1 では %4 の %3 が %2 ですが、行から求めた値は %5 です。</translation>
    </message>
    <message>
        <source>%1, line %2: %3 has no row for this line.</source>
        <translation>%1 の %2 行目: 対応する行が %3 にありません。</translation>
    </message>
    <message>
        <source>the source %1 is not in stats.json</source>
        <translation>ソース %1 が stats.json にありません</translation>
    </message>
    <message>
        <source>the text gives the special token %1</source>
        <translation>テキストから特殊トークン %1 が生成されます</translation>
    </message>
    <message>
        <source>the text holds U+2581, which comes back from its tokens as a space</source>
        <translation>テキストに U+2581 が含まれており、トークンから復元するとスペースになります</translation>
    </message>
    <message>
        <source>the text comes back from its tokens as %1</source>
        <translation>テキストをトークンから復元すると %1 になります</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>学習中</translation>
    </message>
    <message>
        <source>model.vocab_size is %1, but this corpus gives at most %2 pieces. Start a new run with that size or less, or with model.shrink_to_fit.</source>
        <translation>model.vocab_size は %1 ですが、このコーパスから得られるピースは最大 %2 個です。それ以下のサイズにするか、model.shrink_to_fit を有効にして、新しい実行を開始してください。</translation>
    </message>
    <message>
        <source>model.vocab_size is %1, but the bytes and this corpus&apos;s characters alone take %2. Start a new run with more, or with a lower model.coverage.</source>
        <translation>model.vocab_size は %1 ですが、バイトとこのコーパスの文字だけで %2 個が必要です。サイズを増やすか、model.coverage を下げて、新しい実行を開始してください。</translation>
    </message>
    <message>
        <source>Training was killed, as happens when memory runs out. Start a new run with a lower data.max_sentences.</source>
        <translation>学習が強制終了されました。メモリ不足の可能性があります。data.max_sentences を下げて、新しい実行を開始してください。</translation>
    </message>
    <message>
        <source>sentencepiece was ended by signal %1 (%2) after: %3</source>
        <translation>sentencepiece がシグナル %1（%2）で終了しました。直前の出力: %3</translation>
    </message>
    <message>
        <source>Training failed: %1</source>
        <translation>学習に失敗しました: %1</translation>
    </message>
    <message>
        <source>Collecting pieces</source>
        <translation>ピースを収集中</translation>
    </message>
    <message>
        <source>Hashing %1</source>
        <translation>%1 のハッシュを計算中</translation>
    </message>
    <message>
        <source>%1 has changed: its SHA-256 is not the one in the manifest.</source>
        <translation>%1 が変更されています。SHA-256 がマニフェストの値と異なります。</translation>
    </message>
    <message>
        <source>The manifest has no output_sha256, so no file is checked against it.</source>
        <translation>マニフェストに output_sha256 がないため、ファイルとの照合は行いません。</translation>
    </message>
    <message>
        <source>Checking %1</source>
        <translation>%1 を検査中</translation>
    </message>
    <message>
        <source>the text is not that line of %1</source>
        <translation>テキストが %1 の対応する行と異なります</translation>
    </message>
    <message>
        <source>%1 has more lines than %2.</source>
        <translation>%1 の行数が %2 より多くなっています。</translation>
    </message>
    <message>
        <source>%1 does not have the counts of %2.</source>
        <translation>%1 の件数が %2 と一致しません。</translation>
    </message>
    <message>
        <source>%1 has %2 bytes, where the manifest&apos;s counts need %3.</source>
        <translation>%1 は %2 バイトですが、マニフェストの件数では %3 バイトが必要です。</translation>
    </message>
    <message>
        <source>the first offset is not 0</source>
        <translation>最初のオフセットが 0 ではありません</translation>
    </message>
    <message>
        <source>its end is out of order</source>
        <translation>終了位置の順序が不正です</translation>
    </message>
    <message>
        <source>tokens are left behind the last offset</source>
        <translation>最後のオフセットの後にトークンが残っています</translation>
    </message>
    <message>
        <source>%1, sentence %2: %3.</source>
        <translation>%1 の文 %2: %3。</translation>
    </message>
    <message>
        <source>it does not lie between BOS and EOS</source>
        <translation>BOS と EOS で挟まれていません</translation>
    </message>
    <message>
        <source>an id is beyond the vocabulary</source>
        <translation>語彙の範囲外の ID があります</translation>
    </message>
    <message>
        <source>a special token is inside it</source>
        <translation>文中に特殊トークンがあります</translation>
    </message>
    <message>
        <source>there is no source with its id</source>
        <translation>その ID のソースがありません</translation>
    </message>
    <message>
        <source>its row does not start at that byte</source>
        <translation>対応する行がそのバイト位置から始まっていません</translation>
    </message>
    <message>
        <source>its row has another source</source>
        <translation>対応する行のソースが異なります</translation>
    </message>
    <message>
        <source>its tokens do not spell its row</source>
        <translation>トークンから対応する行を復元できません</translation>
    </message>
    <message>
        <source>%1 and stats.json have different statistics.</source>
        <translation>%1 と stats.json の数値が異なります。</translation>
    </message>
    <message>
        <source>%1 is not a corpus, a trained tokenizer or token data.</source>
        <translation>%1 はコーパス、学習済みトークナイザー、トークンデータのいずれでもありません。</translation>
    </message>
    <message>
        <source>The column %1 of %2 is constant, so it tells the model nothing.</source>
        <translation>%2 の列 %1 は値が一定のため、モデルの手がかりになりません。</translation>
    </message>
    <message>
        <source>The column %1 of %2 looks like an id, which the model could only learn by heart.</source>
        <translation>%2 の列 %1 は ID のようです。モデルは丸暗記することしかできません。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 other column</source>
        <translation>ほかの %1 個の列</translation>
    </message>
    <message>
        <source>%1 other columns</source>
        <translation>ほかの %1 個の列</translation>
    </message>
    <message>
        <source>and more in %1</source>
        <translation>%1 にもあり</translation>
    </message>
    <message>
        <source>%1 has missing values, which are filled in from the training rows: %2.</source>
        <translation>%1 に欠損値があり、学習用の行をもとに補完します: %2。</translation>
    </message>
    <message>
        <source>%1 value</source>
        <translation>%1 個の値</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>%1 個の値</translation>
    </message>
    <message>
        <source>%1 has %2 in %3 that training did not have, such as %4. They count as missing.</source>
        <translation>%1 の %3 に、学習時になかった %2 があります（例: %4）。欠損値として扱います。</translation>
    </message>
    <message>
        <source>%1 in column %2 is not a number. If the column holds categories, name it in data.categorical when training.</source>
        <translation>列 %2 の %1 は数値ではありません。カテゴリの列であれば、学習時に data.categorical に指定してください。</translation>
    </message>
    <message>
        <source>%1 in the series of column %2 is not a number.</source>
        <translation>列 %2 の系列にある %1 は数値ではありません。</translation>
    </message>
    <message>
        <source>%1 column</source>
        <translation>%1 個の列</translation>
    </message>
    <message>
        <source>%1 columns</source>
        <translation>%1 個の列</translation>
    </message>
    <message>
        <source>%1 has %2, and none is called label. If they are one-hot, save their argmax.</source>
        <translation>%1 には %2 がありますが、label という列がありません。one-hot の場合は argmax を保存してください。</translation>
    </message>
    <message>
        <source>The training labels have a file of their own, so those of %1 need one too: data.validation_labels or data.test_labels.</source>
        <translation>学習用のラベルが別ファイルにあるため、%1 にもラベルのファイルが必要です。data.validation_labels または data.test_labels を指定してください。</translation>
    </message>
    <message>
        <source>%1 row</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 has more labels than the %2 of %3 (read as %4). If it has a header, call that label.</source>
        <translation>%1 のラベル数が %3 の %2 を超えています（読み取り形式: %4）。ヘッダーがある場合は、その名前を label にしてください。</translation>
    </message>
    <message>
        <source>%1 label</source>
        <translation>%1 個のラベル</translation>
    </message>
    <message>
        <source>%1 labels</source>
        <translation>%1 個のラベル</translation>
    </message>
    <message>
        <source>%1 has %2 (read as %3), but %4 has more rows.</source>
        <translation>%1 には %2 がありますが（読み取り形式: %3）、%4 の行数はそれより多くなっています。</translation>
    </message>
    <message>
        <source>The columns of %1 are matched by position, because the training file had no header.</source>
        <translation>学習ファイルにヘッダーがなかったため、%1 の列は位置で対応付けます。</translation>
    </message>
    <message>
        <source>The columns of %1 are matched by position, because it has no header.</source>
        <translation>%1 にはヘッダーがないため、列は位置で対応付けます。</translation>
    </message>
    <message>
        <source>%1 has two columns. The second is taken as the labels.</source>
        <translation>%1 には列が 2 つあります。2 つ目をラベルとして扱います。</translation>
    </message>
    <message>
        <source>%1 has %2 (read as %3), but the training file had %4, the label among them: %5.</source>
        <translation>%1 には %2 がありますが（読み取り形式: %3）、学習ファイルはラベルを含めて %4 列でした: %5。</translation>
    </message>
    <message>
        <source>%1 has %2 (read as %3), but the training file had %4: %5.</source>
        <translation>%1 には %2 がありますが（読み取り形式: %3）、学習ファイルは %4 列でした: %5。</translation>
    </message>
    <message>
        <source>The columns of %1 differ from the training file&apos;s.</source>
        <translation>%1 の列が学習ファイルと異なります。</translation>
    </message>
    <message>
        <source>%1 has no label column (read as %2). Training needs matches, labelled 1, and pairs that do not match, labelled 0.</source>
        <translation>%1 にラベル列がありません（読み取り形式: %2）。学習には、一致するペア（ラベル 1）と一致しないペア（ラベル 0）が必要です。</translation>
    </message>
    <message>
        <source>%1 holds ids, not text. Name the tables that they point into as data.left_table and data.right_table.</source>
        <translation>%1 の内容はテキストではなく ID です。参照先のテーブルを data.left_table と data.right_table に指定してください。</translation>
    </message>
    <message>
        <source>Cannot tell which columns of %1 are the two sides (read as %2: %3). Set data.left and data.right.</source>
        <translation>%1 のどの列が左右に当たるか判別できません（読み取り形式: %2、列: %3）。data.left と data.right を設定してください。</translation>
    </message>
    <message>
        <source>data.left and data.right must name as many columns as each other, but they name %1 and %2.</source>
        <translation>data.left と data.right には同じ数の列を指定する必要がありますが、それぞれ %1 列と %2 列です。</translation>
    </message>
    <message>
        <source>data.fields must have one name for each column of data.left.</source>
        <translation>data.fields には、data.left の列ごとに名前が 1 つ必要です。</translation>
    </message>
    <message>
        <source>The label column of %1 is also part of a record. Set data.label to the right column.</source>
        <translation>%1 のラベル列がレコードにも含まれています。正しい列を data.label に設定してください。</translation>
    </message>
    <message>
        <source>data.left_table and data.right_table go together, and %1 is missing. For pairs within one table, name it twice.</source>
        <translation>data.left_table と data.right_table は両方必要ですが、%1 がありません。1 つのテーブル内のペアであれば、両方に同じテーブルを指定してください。</translation>
    </message>
    <message>
        <source>Reading the data</source>
        <translation>データを読み込み中</translation>
    </message>
    <message>
        <source>Set data.window to the number of rows in a window. Without it, data.time needs data.group, and each group is one sequence.</source>
        <translation>ウィンドウの行数を data.window に設定してください。設定しない場合、data.time には data.group が必要で、各グループが 1 つの系列になります。</translation>
    </message>
    <message>
        <source>%1 It is left out, unless data.select names it.</source>
        <translation>%1 data.select に指定しない限り、この列は除外します。</translation>
    </message>
    <message>
        <source>The column %1 of %2 has both numbers and text, and is taken as categories.</source>
        <translation>%2 の列 %1 には数値とテキストが混在しているため、カテゴリとして扱います。</translation>
    </message>
    <message>
        <source>The column %1 of %2 has more than %3 categories; the rarer ones count as missing.</source>
        <translation>%2 の列 %1 はカテゴリが %3 種類を超えています。出現の少ないものは欠損値として扱います。</translation>
    </message>
    <message>
        <source>data.select has the label column, %1. Take it out, or set data.label.</source>
        <translation>data.select にラベル列 %1 が含まれています。取り除くか、data.label を設定してください。</translation>
    </message>
    <message>
        <source>The rows of %1 are series already, so data.window and data.time do not apply.</source>
        <translation>%1 の各行はすでに系列のため、data.window と data.time は適用できません。</translation>
    </message>
    <message>
        <source>The %1 split has no row of the classes %2, which the model cannot learn.</source>
        <translation>%1 分割にクラス %2 の行がないため、モデルはこれらのクラスを学習できません。</translation>
    </message>
    <message>
        <source>The %1 split has no row of the classes %2, so its metrics cover only the others.</source>
        <translation>%1 分割にクラス %2 の行がないため、指標はそれ以外のクラスだけが対象です。</translation>
    </message>
    <message>
        <source>The %1 split has no row of the class %2, which the model cannot learn.</source>
        <translation>%1 分割にクラス %2 の行がないため、モデルはこのクラスを学習できません。</translation>
    </message>
    <message>
        <source>The %1 split has no row of the class %2, so its metrics cover only the others.</source>
        <translation>%1 分割にクラス %2 の行がないため、指標はそれ以外のクラスだけが対象です。</translation>
    </message>
    <message>
        <source>%1 duplicate row</source>
        <translation>%1 件の重複行</translation>
    </message>
    <message>
        <source>%1 duplicate rows</source>
        <translation>%1 件の重複行</translation>
    </message>
    <message>
        <source>%1 has %2.</source>
        <translation>%1 に %2 があります。</translation>
    </message>
    <message>
        <source>%1 input</source>
        <translation>%1 件の入力</translation>
    </message>
    <message>
        <source>%1 inputs</source>
        <translation>%1 件の入力</translation>
    </message>
    <message>
        <source>column %1</source>
        <translation>列 %1</translation>
    </message>
    <message>
        <source>%1 language</source>
        <translation>%1 言語</translation>
    </message>
    <message>
        <source>%1 languages</source>
        <translation>%1 言語</translation>
    </message>
    <message>
        <source>%1 is read with %2 and %3. Give two or more, as many of each.</source>
        <translation>%1 は %2 と %3 で読み込まれます。列と言語は同じ数だけ、2 つ以上指定してください。</translation>
    </message>
    <message>
        <source>%1 has no rows.</source>
        <translation>%1 に行がありません。</translation>
    </message>
    <message>
        <source>The model needs one value for each of %1.</source>
        <translation>モデルには、%1 のそれぞれに値が 1 つ必要です。</translation>
    </message>
    <message>
        <source>The input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Loading the model</source>
        <translation>モデルを読み込み中</translation>
    </message>
    <message>
        <source>LibTorch failed: %1</source>
        <translation>LibTorch でエラーが発生しました: %1</translation>
    </message>
    <message>
        <source>Scoring</source>
        <translation>スコアを計算中</translation>
    </message>
    <message>
        <source>The ranks lost touch: %1</source>
        <translation>ランク間の接続が切れました: %1</translation>
    </message>
    <message>
        <source>a rank has no GPU</source>
        <translation>GPU のないランクがあります</translation>
    </message>
    <message>
        <source>Some ranks would compute in %1 and some in %2. Set compute.device and compute.precision, or see lathe doctor.</source>
        <translation>%1 で計算するランクと %2 で計算するランクが混在します。compute.device と compute.precision を設定するか、lathe doctor で確認してください。</translation>
    </message>
    <message>
        <source>ranks share a GPU</source>
        <translation>複数のランクが GPU を共有しています</translation>
    </message>
    <message>
        <source>this copy of LibTorch was built without CUDA</source>
        <translation>この LibTorch は CUDA なしでビルドされています</translation>
    </message>
    <message>
        <source>LibTorch finds no GPU, or the NVIDIA driver is too old for it</source>
        <translation>LibTorch が GPU を検出できないか、NVIDIA ドライバーが古すぎます</translation>
    </message>
    <message>
        <source>the %1 cannot be used: %2</source>
        <translation>%1 を使用できません: %2</translation>
    </message>
    <message>
        <source>int8 needs a CPU with AVX-512 VNNI. Set compute.precision to auto.</source>
        <translation>int8 には AVX-512 VNNI 対応の CPU が必要です。compute.precision を auto にしてください。</translation>
    </message>
    <message>
        <source>Waiting for the other ranks</source>
        <translation>ほかのランクを待機中</translation>
    </message>
    <message>
        <source>%1 on a CPU</source>
        <translation>CPU 上の %1</translation>
    </message>
    <message>
        <source>%1 on a GPU</source>
        <translation>GPU 上の %1</translation>
    </message>
    <message>
        <source>%1 changed from %2 to %3</source>
        <translation>%1 が %2 から %3 に変わりました</translation>
    </message>
    <message>
        <source>%1 thread</source>
        <translation>%1 スレッド</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 スレッド</translation>
    </message>
    <message>
        <source>%1 rank</source>
        <translation>%1 ランク</translation>
    </message>
    <message>
        <source>%1 ranks</source>
        <translation>%1 ランク</translation>
    </message>
    <message>
        <source>The model gave a score that is not a number. Its weights are damaged or training diverged; in fp16, try compute.precision bf16 or fp32.</source>
        <translation>モデルが数値ではないスコアを返しました。重みが破損しているか、学習が発散しています。fp16 の場合は、compute.precision を bf16 または fp32 にしてみてください。</translation>
    </message>
    <message>
        <source>%1 has no trained one-logit head.</source>
        <translation>%1 に学習済みの 1 ロジットのヘッドがありません。</translation>
    </message>
    <message>
        <source>%1 has no %2 of the model&apos;s shape.</source>
        <translation>%1 に、モデルの形状に合う %2 がありません。</translation>
    </message>
    <message>
        <source>Validating</source>
        <translation>検証中</translation>
    </message>
    <message>
        <source>Saving a checkpoint</source>
        <translation>チェックポイントを保存中</translation>
    </message>
    <message>
        <source>The best checkpoint is damaged: %1 Resume to train it again.</source>
        <translation>最良のチェックポイントが破損しています: %1 再開して学習し直してください。</translation>
    </message>
    <message>
        <source>Scoring with the best weights</source>
        <translation>最良の重みでスコアを計算中</translation>
    </message>
    <message>
        <source>data.test_fraction and data.validation_fraction leave nothing to train on.</source>
        <translation>この data.test_fraction と data.validation_fraction では、学習用のデータが残りません。</translation>
    </message>
    <message>
        <source>data.%1_labels is given without data.%2.</source>
        <translation>data.%1_labels が指定されていますが、data.%2 がありません。</translation>
    </message>
    <message>
        <source>The label is the column %1.</source>
        <translation>ラベルは列 %1 です。</translation>
    </message>
    <message>
        <source>%1 shares groups with the training file, so its metrics may be too good: %2.</source>
        <translation>%1 には学習ファイルと共通のグループがあるため、指標が実際より良く出る可能性があります: %2。</translation>
    </message>
    <message>
        <source>Every row of %1 has the label %2. Training needs two classes or more.</source>
        <translation>%1 はすべての行のラベルが %2 です。学習には 2 つ以上のクラスが必要です。</translation>
    </message>
    <message>
        <source>%1 different value</source>
        <translation>%1 種類の値</translation>
    </message>
    <message>
        <source>%1 different values</source>
        <translation>%1 種類の値</translation>
    </message>
    <message>
        <source>The labels of %1 look like measurements or ids: %2 in %3. Set data.label to a column of classes.</source>
        <translation>%1 のラベルは測定値か ID のようです（%3 に %2）。クラスの列を data.label に設定してください。</translation>
    </message>
    <message>
        <source>%1: the label %2 is not in the training file</source>
        <translation>%1: ラベル %2 は学習ファイルにありません</translation>
    </message>
    <message>
        <source>%1, and nor is any other of %2. The classes are %3.</source>
        <translation>%1。%2 のほかのラベルもすべて同様です。クラスは %3 です。</translation>
    </message>
    <message>
        <source>%1, so its rows count as mistakes.</source>
        <translation>%1。該当する行は誤りとして数えます。</translation>
    </message>
    <message>
        <source>%1 duplicate</source>
        <translation>%1 件の重複</translation>
    </message>
    <message>
        <source>%1 duplicates</source>
        <translation>%1 件の重複</translation>
    </message>
    <message>
        <source>Dropped %1 from %2.</source>
        <translation>%2 から %1 を除外しました。</translation>
    </message>
    <message>
        <source>%1 has too few groups to set some aside for %2 and keep every class in training. Add some, or give data.%3.</source>
        <translation>%1 はグループが少なすぎるため、すべてのクラスを学習に残したまま %2 用に取り分けることができません。グループを追加するか、data.%3 を指定してください。</translation>
    </message>
    <message>
        <source>%1 window</source>
        <translation>%1 個のウィンドウ</translation>
    </message>
    <message>
        <source>%1 windows</source>
        <translation>%1 個のウィンドウ</translation>
    </message>
    <message>
        <source>The %1 split takes %2 of the %3 of %4, in whole groups.</source>
        <translation>%4 の %3 のうち %2 件を、グループ単位で %1 分割に使います。</translation>
    </message>
    <message>
        <source>The %1 split takes %2 of the %3 of %4.</source>
        <translation>%4 の %3 のうち %2 件を %1 分割に使います。</translation>
    </message>
    <message>
        <source>The content of %1 has changed since the run was launched.</source>
        <translation>実行の開始後に %1 の内容が変更されています。</translation>
    </message>
    <message>
        <source>For so few rows, a batch has %1 and the patience is %2.</source>
        <translation>行数が少ないため、バッチは %1、猶予回数は %2 にします。</translation>
    </message>
    <message>
        <source>A %1 takes sequences, but %2 has plain rows, with categories. Take the mlp, or cut sequences with data.window.</source>
        <translation>%1 の入力は系列ですが、%2 はカテゴリを含む通常の行です。mlp を使うか、data.window で系列を切り出してください。</translation>
    </message>
    <message>
        <source>%1 step</source>
        <translation>%1 ステップ</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 ステップ</translation>
    </message>
    <message>
        <source>A %1 takes sequences, so each row is read as a series of %2. For a table with one row for each moment, set data.window.</source>
        <translation>%1 の入力は系列のため、各行を %2 の系列として読み込みます。1 行が 1 時点のテーブルでは、data.window を設定してください。</translation>
    </message>
    <message>
        <source>The MLP gets summary statistics of each sequence.</source>
        <translation>MLP には各系列の要約統計量を入力します。</translation>
    </message>
    <message>
        <source>they have the classes %1, and the data has %2</source>
        <translation>重みのクラスは %1 ですが、データのクラスは %2 です</translation>
    </message>
    <message>
        <source>they read %1 over time, and the data is different</source>
        <translation>重みは %1 を時系列として読み込みますが、データがこれと異なります</translation>
    </message>
    <message>
        <source>they read %1 as a row, and the data is different</source>
        <translation>重みは %1 を 1 行として読み込みますが、データがこれと異なります</translation>
    </message>
    <message>
        <source>the column %1 now has other categories</source>
        <translation>列 %1 のカテゴリが変わっています</translation>
    </message>
    <message>
        <source>training.min_class_weight is above training.max_class_weight.</source>
        <translation>training.min_class_weight が training.max_class_weight を超えています。</translation>
    </message>
    <message>
        <source>Unused</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>カテゴリ</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>ラベル</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>グループ</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時刻</translation>
    </message>
    <message>
        <source>Training file</source>
        <translation>学習ファイル</translation>
    </message>
    <message>
        <source>The labelled rows or series to learn from.</source>
        <translation>学習に使う、ラベル付きの行または系列です。</translation>
    </message>
    <message>
        <source>Validation file</source>
        <translation>検証ファイル</translation>
    </message>
    <message>
        <source>Chooses the best step. By default, a part of the training file.</source>
        <translation>最良のステップの選択に使います。既定では学習ファイルの一部です。</translation>
    </message>
    <message>
        <source>Test file</source>
        <translation>テストファイル</translation>
    </message>
    <message>
        <source>Scored once, at the end, with the best weights.</source>
        <translation>最後に 1 回だけ、最良の重みで評価します。</translation>
    </message>
    <message>
        <source>Label column</source>
        <translation>ラベル列</translation>
    </message>
    <message>
        <source>Group column</source>
        <translation>グループ列</translation>
    </message>
    <message>
        <source>Rows with one value here, such as a host, stay in one split. No window spans two.</source>
        <translation>この列の値（ホストなど）が同じ行は、同じ分割に入ります。ウィンドウはグループをまたぎません。</translation>
    </message>
    <message>
        <source>Time column</source>
        <translation>時刻列</translation>
    </message>
    <message>
        <source>Orders the rows of a long table. Without a window, each group is one sequence.</source>
        <translation>縦持ちテーブルの行の順序を決めます。ウィンドウがなければ、各グループが 1 つの系列になります。</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>ウィンドウ</translation>
    </message>
    <message>
        <source>Cuts a long table into sequences of this many rows. 0 is off.</source>
        <translation>縦持ちテーブルをこの行数の系列に切り分けます。0 でオフです。</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>ストライド</translation>
    </message>
    <message>
        <source>Input columns</source>
        <translation>入力列</translation>
    </message>
    <message>
        <source>The features or channels to keep. By default all that do not look like ids.</source>
        <translation>使用する特徴量またはチャネルです。既定では、ID のような列を除くすべてです。</translation>
    </message>
    <message>
        <source>Categorical columns</source>
        <translation>カテゴリ列</translation>
    </message>
    <message>
        <source>Inputs whose values are names, even if they are numbers. Text is detected.</source>
        <translation>数値であっても名前として扱う入力です。テキストは自動で検出します。</translation>
    </message>
    <message>
        <source>Labels for %1</source>
        <translation>%1 のラベル</translation>
    </message>
    <message>
        <source>A file with one label for each row of data.%1, such as y.npy.</source>
        <translation>data.%1 の各行のラベルを収めたファイルです（例: y.npy）。</translation>
    </message>
    <message>
        <source>Drop duplicates</source>
        <translation>重複を除外</translation>
    </message>
    <message>
        <source>Keeps only the first of equal rows in the training file, before it is split.</source>
        <translation>分割の前に、学習ファイル内の同一の行を最初の 1 行だけにします。</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>アーキテクチャ</translation>
    </message>
    <message>
        <source>Dropout</source>
        <translation>ドロップアウト</translation>
    </message>
    <message>
        <source>Before the last layer; in a Transformer, in every layer too.</source>
        <translation>最終層の前に適用します。Transformer では各層にも適用します。</translation>
    </message>
    <message>
        <source>Bins</source>
        <translation>ビン数</translation>
    </message>
    <message>
        <source>Kernel size</source>
        <translation>カーネルサイズ</translation>
    </message>
    <message>
        <source>Attention heads</source>
        <translation>アテンションヘッド数</translation>
    </message>
    <message>
        <source>Below 8,192 rows, by default a smaller power of 2.</source>
        <translation>8,192 行未満では、既定でより小さい 2 のべき乗になります。</translation>
    </message>
    <message>
        <source>Below 8,192 rows, 20 by default.</source>
        <translation>8,192 行未満では、既定で 20 です。</translation>
    </message>
    <message>
        <source>Train a classifier</source>
        <translation>分類器の学習</translation>
    </message>
    <message>
        <source>Learns the classes of rows or time series, also when some are rare.</source>
        <translation>行や時系列のクラスを学習します。まれなクラスがあっても対応できます。</translation>
    </message>
    <message>
        <source>A table with a column of classes, a long table to cut into windows, or series in a .ts or .npy file.</source>
        <translation>クラスの列があるテーブル、ウィンドウに切り分ける縦持ちテーブル、または .ts や .npy ファイルの系列です。</translation>
    </message>
    <message>
        <source>it names a column that it does not list.</source>
        <translation>一覧にない列を参照しています。</translation>
    </message>
    <message>
        <source>one of its inputs cannot be read.</source>
        <translation>読み込めない入力があります。</translation>
    </message>
    <message>
        <source>its statistics do not fit its columns.</source>
        <translation>統計量が列と合いません。</translation>
    </message>
    <message>
        <source>its features do not go together.</source>
        <translation>特徴量に整合性がありません。</translation>
    </message>
    <message>
        <source>%1 is damaged: %2</source>
        <translation>%1 は破損しています: %2</translation>
    </message>
    <message>
        <source>%1 has no %2 of the shape %3 in F32, which config.json asks for.</source>
        <translation>%1 に、config.json が要求する形状 %3、型 F32 の %2 がありません。</translation>
    </message>
    <message>
        <source>%1 is not executable. Put its interpreter before it.</source>
        <translation>%1 は実行可能ではありません。前にインタープリターを指定してください。</translation>
    </message>
    <message>
        <source>There is no program %1 in %2.</source>
        <translation>%2 にプログラム %1 がありません。</translation>
    </message>
    <message>
        <source>There is no program %1 on the PATH.</source>
        <translation>PATH にプログラム %1 がありません。</translation>
    </message>
    <message>
        <source>The sidecar needs a download, so it is checked at launch.</source>
        <translation>サイドカーはダウンロードが必要なため、開始時に検査します。</translation>
    </message>
    <message>
        <source>The sidecar of %1 does not pass.</source>
        <translation>%1 のサイドカーは検査に不合格です。</translation>
    </message>
    <message>
        <source>The sidecar of %1 passed its checks.</source>
        <translation>%1 のサイドカーは検査に合格しました。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>フォルダー %1 がありません。</translation>
    </message>
    <message>
        <source>Sidecar</source>
        <translation>サイドカー</translation>
    </message>
    <message>
        <source>An NLA sidecar, model or data set to check before each launch.</source>
        <translation>開始のたびに検査する NLA のサイドカー、モデル、またはデータセットです。</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>チェックポイント</translation>
    </message>
    <message>
        <source>Prompt data</source>
        <translation>プロンプトデータ</translation>
    </message>
    <message>
        <source>Live tokenizer</source>
        <translation>現行トークナイザー</translation>
    </message>
    <message>
        <source>A path or a hub name. By default the model&apos;s.</source>
        <translation>パスまたは Hub 名です。既定ではモデルのものを使います。</translation>
    </message>
    <message>
        <source>Injection scale</source>
        <translation>注入スケール</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>役割</translation>
    </message>
    <message>
        <source>Rollouts</source>
        <translation>ロールアウト</translation>
    </message>
    <message>
        <source>The run injects vectors through a server.</source>
        <translation>この実行はサーバー経由でベクトルを注入します。</translation>
    </message>
    <message>
        <source>Prefix cache off</source>
        <translation>プレフィックスキャッシュ無効</translation>
    </message>
    <message>
        <source>The command has no {%1}, so the program does not get that parameter.</source>
        <translation>コマンドに {%1} がないため、このパラメーターはプログラムに渡されません。</translation>
    </message>
    <message>
        <source>What the run is called. By default, after its script.</source>
        <translation>実行の名前です。既定ではスクリプトから付けます。</translation>
    </message>
    <message>
        <source>The program gets it as {seed} and LATHE_SEED.</source>
        <translation>{seed} と LATHE_SEED でプログラムに渡します。</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>コマンド</translation>
    </message>
    <message>
        <source>The program and its arguments, such as python train.py --rate {rate} --logs {run_dir}. No shell reads them.</source>
        <translation>プログラムとその引数です（例: python train.py --rate {rate} --logs {run_dir}）。シェルは介しません。</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>パラメーター</translation>
    </message>
    <message>
        <source>The cores that it waits for on a CPU, and its OMP_NUM_THREADS. 0 takes every core.</source>
        <translation>CPU で空きを待つコア数で、OMP_NUM_THREADS にもなります。0 で全コアを使います。</translation>
    </message>
    <message>
        <source>Your script</source>
        <translation>独自スクリプト</translation>
    </message>
    <message>
        <source>Runs any program, with the queue, sweeps, its log and the curves that it writes.</source>
        <translation>任意のプログラムを実行します。キュー、スイープ、ログ、プログラムが出力する曲線を利用できます。</translation>
    </message>
    <message>
        <source>The command has a %1 that is not closed.</source>
        <translation>コマンドに閉じられていない %1 があります。</translation>
    </message>
    <message>
        <source>The command runs without a shell, so %1 means nothing. Put it in a script, or in quotes to pass it on.</source>
        <translation>コマンドはシェルを介さずに実行するため、%1 は機能しません。スクリプトに書くか、そのまま渡すには引用符で囲んでください。</translation>
    </message>
    <message>
        <source>Text column</source>
        <translation>テキスト列</translation>
    </message>
    <message>
        <source>Document column</source>
        <translation>文書列</translation>
    </message>
    <message>
        <source>Sentences with the same value share a split. By default the column called doc_id.</source>
        <translation>値が同じ文は同じ分割に入ります。既定では doc_id という列です。</translation>
    </message>
    <message>
        <source>The source %1 has %2, with the text in %3 and the document in %4.</source>
        <translation>ソース %1 は %2 で、テキストは %3、文書は %4 にあります。</translation>
    </message>
    <message>
        <source>The source %1 has %2, with the text in %3.</source>
        <translation>ソース %1 は %2 で、テキストは %3 にあります。</translation>
    </message>
    <message>
        <source>The source %1 has %2 and the document in %3.</source>
        <translation>ソース %1 は %2 で、文書は %3 にあります。</translation>
    </message>
    <message>
        <source>The source %1 has %2.</source>
        <translation>ソース %1 は %2 です。</translation>
    </message>
    <message>
        <source>data.sources has %1 files, but token data tells at most 256 apart. Join some of them.</source>
        <translation>data.sources には %1 個のファイルがありますが、トークンデータで区別できるのは 256 個までです。一部を結合してください。</translation>
    </message>
    <message>
        <source>data.validation_fraction and data.test_fraction leave nothing to train on.</source>
        <translation>この data.validation_fraction と data.test_fraction では、学習用のデータが残りません。</translation>
    </message>
    <message>
        <source>The sources have no text.</source>
        <translation>ソースにテキストがありません。</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文書</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>ソース</translation>
    </message>
    <message>
        <source>Text files, JSON Lines or tables, each under a name. A source may be a mapping of path and its own text, doc_id, header and so on.</source>
        <translation>テキストファイル、JSON Lines、テーブルを、それぞれ名前を付けて指定します。path と個別の text、doc_id、header などのマッピングも使えます。</translation>
    </message>
    <message>
        <source>Trim</source>
        <translation>前後の空白を除去</translation>
    </message>
    <message>
        <source>Removes white space at both ends of a sentence.</source>
        <translation>文の両端の空白を取り除きます。</translation>
    </message>
    <message>
        <source>Build a corpus</source>
        <translation>コーパス構築</translation>
    </message>
    <message>
        <source>Normalises text, drops duplicates, and splits it into train, validation and test.</source>
        <translation>テキストを正規化して重複を除き、学習・検証・テストに分割します。</translation>
    </message>
    <message>
        <source>Text with a sentence on each line, or a table with a text column. Drop several, one after another.</source>
        <translation>1 行に 1 文のテキスト、またはテキスト列のあるテーブルです。複数ある場合は順にドロップしてください。</translation>
    </message>
    <message>
        <source>%1 has too few rows to set some aside for validation. Add rows, or give data.validation.</source>
        <translation>%1 は行が少なすぎるため、検証用に取り分けられません。行を追加するか、data.validation を指定してください。</translation>
    </message>
    <message>
        <source>Validation takes %1 of %2.</source>
        <translation>%2 のうち %1 を検証に使います。</translation>
    </message>
    <message>
        <source>they come from %1, and model.source is %2</source>
        <translation>重みの元は %1 ですが、model.source は %2 です</translation>
    </message>
    <message>
        <source>%1 training row</source>
        <translation>%1 行の学習データ</translation>
    </message>
    <message>
        <source>%1 training rows</source>
        <translation>%1 行の学習データ</translation>
    </message>
    <message>
        <source>With only %1, each epoch is one step with a smaller batch.</source>
        <translation>%1 しかないため、各エポックは小さいバッチでの 1 ステップになります。</translation>
    </message>
    <message>
        <source>The model has no one-logit head, so these start from N(0, 0.02), or 0 for a bias: %1.</source>
        <translation>モデルに 1 ロジットのヘッドがないため、次の重みは N(0, 0.02)（バイアスは 0）で初期化します: %1。</translation>
    </message>
    <message>
        <source>The labelled pairs to learn from.</source>
        <translation>学習に使う、ラベル付きのペアです。</translation>
    </message>
    <message>
        <source>Chooses the threshold and the best step. By default, a part of the training file.</source>
        <translation>しきい値と最良のステップの選択に使います。既定では学習ファイルの一部です。</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Freeze embeddings</source>
        <translation>埋め込みを固定</translation>
    </message>
    <message>
        <source>Leaves the embedding tables as they are, which saves memory and time.</source>
        <translation>埋め込みテーブルを更新せず、メモリと時間を節約します。</translation>
    </message>
    <message>
        <source>By default it follows from the size of the model.</source>
        <translation>既定ではモデルのサイズから決まります。</translation>
    </message>
    <message>
        <source>Fine-tune a cross-encoder</source>
        <translation>クロスエンコーダー</translation>
    </message>
    <message>
        <source>Trains a pretrained encoder to tell whether two records match.</source>
        <translation>2 つのレコードが一致するかを判別できるよう、事前学習済みのエンコーダーをファインチューニングします。</translation>
    </message>
    <message>
        <source>A table of pairs: two texts and a label, columns such as name_a and name_b, or ids into two tables.</source>
        <translation>ペアのテーブルです。2 つのテキストとラベル、name_a と name_b のような列、または 2 つのテーブルを指す ID を使えます。</translation>
    </message>
    <message>
        <source>compute.devices has GPU %1, but %2.</source>
        <translation>compute.devices に GPU %1 が指定されていますが、%2。</translation>
    </message>
    <message>
        <source>compute.devices has GPU %1, but the last one here is %2.</source>
        <translation>compute.devices に GPU %1 が指定されていますが、このマシンの GPU は %2 番までです。</translation>
    </message>
    <message>
        <source>%1 core</source>
        <translation>%1 コア</translation>
    </message>
    <message>
        <source>%1 cores</source>
        <translation>%1 コア</translation>
    </message>
    <message>
        <source>The %1 take turns on %2.</source>
        <translation>%1 が %2 を交代で使います。</translation>
    </message>
    <message>
        <source>compute.gpu_memory is %1, and no GPU has that much.</source>
        <translation>compute.gpu_memory は %1 ですが、それだけのメモリを持つ GPU がありません。</translation>
    </message>
    <message>
        <source>compute.gpus is %1, but the job can have only %2 here.</source>
        <translation>compute.gpus は %1 ですが、ここでジョブが使えるのは %2 だけです。</translation>
    </message>
    <message>
        <source>The %1 share %2, which is slower than one on each.</source>
        <translation>%1 が %2 を共有するため、各ランクに 1 基ずつの場合より遅くなります。</translation>
    </message>
    <message>
        <source>%1 has no single input_sha256 for %2.</source>
        <translation>%1 で %2 の input_sha256 が 1 つに定まりません。</translation>
    </message>
    <message>
        <source>%1 has changed since the tokenizer was trained, or belongs to another corpus. Train a tokenizer on this corpus.</source>
        <translation>%1 はトークナイザーの学習後に変更されたか、別のコーパスのものです。このコーパスでトークナイザーを学習してください。</translation>
    </message>
    <message>
        <source>The token data takes %1, with %2-bit tokens, and its parts as much again until they are merged.</source>
        <translation>トークンデータは %2 ビットのトークンで %1 になります。結合が終わるまで、各パート用にも同じ容量が必要です。</translation>
    </message>
    <message>
        <source>The sources, in the order of their ids, are %1.</source>
        <translation>ソースは ID 順に %1 です。</translation>
    </message>
    <message>
        <source>The tokenizer&apos;s sentencepiece_version is %1, and Lathe has %2. Every sentence and count is checked all the same.</source>
        <translation>トークナイザーの sentencepiece_version は %1 ですが、Lathe は %2 を使います。この場合も、すべての文と件数を検査します。</translation>
    </message>
    <message>
        <source>%1 has %2 sources, but token data tells at most 256 apart.</source>
        <translation>%1 には %2 個のソースがありますが、トークンデータで区別できるのは 256 個までです。</translation>
    </message>
    <message>
        <source>Corpus</source>
        <translation>コーパス</translation>
    </message>
    <message>
        <source>The output folder of a corpus run.</source>
        <translation>コーパスの実行の出力フォルダーです。</translation>
    </message>
    <message>
        <source>Tokenizer</source>
        <translation>トークナイザー</translation>
    </message>
    <message>
        <source>The output folder of a tokenizer run on that corpus.</source>
        <translation>そのコーパスで学習したトークナイザーの実行の出力フォルダーです。</translation>
    </message>
    <message>
        <source>Encode a corpus</source>
        <translation>エンコード</translation>
    </message>
    <message>
        <source>Turns every sentence of a corpus into token ids, and checks that each comes back.</source>
        <translation>コーパスのすべての文をトークン ID に変換し、元に戻せることを確認します。</translation>
    </message>
    <message>
        <source>The output folder of a corpus run, or of a tokenizer run.</source>
        <translation>コーパスまたはトークナイザーの実行の出力フォルダーです。</translation>
    </message>
    <message>
        <source>%1 has no rows (read as %2).</source>
        <translation>%1 に行がありません（読み取り形式: %2）。</translation>
    </message>
    <message>
        <source>%1 has %2 with the time of another in its group.</source>
        <translation>%1 の %2 は、同じグループのほかの行と時刻が同じです。</translation>
    </message>
    <message>
        <source>%1 has %2 with the time of another. If they come from several sources, set data.group.</source>
        <translation>%1 の %2 は、ほかの行と時刻が同じです。複数のソースのデータであれば、data.group を設定してください。</translation>
    </message>
    <message>
        <source>%1 has no %2 in a row, of one group and without a pause, to fill a window.</source>
        <translation>%1 には、同じグループで途切れずに続く %2 がないため、ウィンドウを作れません。</translation>
    </message>
    <message>
        <source>%1 gives %2 from %3, of which %4 are in none.</source>
        <translation>%1 の %3 から %2 ができます。%4 行はどのウィンドウにも入りません。</translation>
    </message>
    <message>
        <source>%1 gives %2 from %3.</source>
        <translation>%1 の %3 から %2 ができます。</translation>
    </message>
    <message>
        <source>%1 is there already, with other content. Choose another folder.</source>
        <translation>%1 はすでに存在し、内容が異なります。別のフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>Match business records</source>
        <translation>企業レコード照合</translation>
    </message>
    <message>
        <source>Generated companies with typos and look-alikes. About two minutes, after a 91 MB download.</source>
        <translation>誤字や紛らわしい例を含む、生成した企業データです。91 MB のダウンロード後、約 2 分かかります。</translation>
    </message>
    <message>
        <source>Classify telemetry</source>
        <translation>テレメトリ分類</translation>
    </message>
    <message>
        <source>Generated readings of hosts, cut into windows. A few seconds, with no download.</source>
        <translation>生成したホストの計測値をウィンドウに切り分けます。ダウンロードは不要で、数秒で終わります。</translation>
    </message>
    <message>
        <source>Turn text into tokens</source>
        <translation>文のトークン化</translation>
    </message>
    <message>
        <source>Generated English and Japanese, to a corpus, a tokenizer and token data. Three runs of a few seconds, with no download.</source>
        <translation>生成した英語と日本語から、コーパス、トークナイザー、トークンデータを作ります。数秒の実行が 3 回で、ダウンロードは不要です。</translation>
    </message>
    <message>
        <source>Watch merges appear</source>
        <translation>マージの観察</translation>
    </message>
    <message>
        <source>Generated sentences in English, Japanese and German. About ten seconds, with no download.</source>
        <translation>生成した英語、日本語、ドイツ語の文です。ダウンロードは不要で、約 10 秒かかります。</translation>
    </message>
    <message>
        <source>There is no example %1. The examples are %2.</source>
        <translation>サンプル %1 はありません。使えるサンプルは %2 です。</translation>
    </message>
    <message>
        <source>%1 has changed since the run was launched.</source>
        <translation>実行の開始後に %1 が変更されています。</translation>
    </message>
    <message>
        <source>%1 was removed</source>
        <translation>%1 が削除されました</translation>
    </message>
    <message>
        <source>%1 was added</source>
        <translation>%1 が追加されました</translation>
    </message>
    <message>
        <source>the content of %1 changed</source>
        <translation>%1 の内容が変わりました</translation>
    </message>
    <message>
        <source>This run cannot go on, because %1. Put that back, or start a new run.</source>
        <translation>この実行は続行できません。理由: %1。元に戻すか、新しい実行を開始してください。</translation>
    </message>
    <message>
        <source>%1 is a section, so it must hold keys and values.</source>
        <translation>%1 はセクションのため、キーと値の組である必要があります。</translation>
    </message>
    <message>
        <source>A %1 job has no key %2. Did you mean %3?</source>
        <translation>%1 ジョブにキー %2 はありません。%3 の誤りではありませんか？</translation>
    </message>
    <message>
        <source>%1 does not say which job it is. Start it with a line such as &apos;job: %2&apos;.</source>
        <translation>%1 にジョブの種類が書かれていません。先頭に &apos;job: %2&apos; のような行を追加してください。</translation>
    </message>
    <message>
        <source>%1 is given twice.</source>
        <translation>%1 が 2 回指定されています。</translation>
    </message>
    <message>
        <source>--set takes key=value, such as training.epochs=3, but got %1.</source>
        <translation>--set には training.epochs=3 のような key=value が必要ですが、%1 が指定されました。</translation>
    </message>
    <message>
        <source>%1 is missing. %2</source>
        <translation>%1 がありません。%2</translation>
    </message>
    <message>
        <source>%1 has no effect on a %2 job.</source>
        <translation>%1 は %2 ジョブでは効果がありません。</translation>
    </message>
    <message>
        <source>There is no job %1. Did you mean %2? The jobs are %3.</source>
        <translation>ジョブ %1 はありません。%2 の誤りではありませんか？使えるジョブは %3 です。</translation>
    </message>
    <message>
        <source>%1 has no row with text in two languages.</source>
        <translation>%1 に、2 言語のテキストがそろった行がありません。</translation>
    </message>
    <message>
        <source>%1 in column %2</source>
        <translation>%1（列 %2）</translation>
    </message>
    <message>
        <source>%1 pair</source>
        <translation>%1 ペア</translation>
    </message>
    <message>
        <source>%1 pairs</source>
        <translation>%1 ペア</translation>
    </message>
    <message>
        <source>%1 has %2 with an empty side, left out.</source>
        <translation>%1 の %2 は片側が空のため、除外します。</translation>
    </message>
    <message>
        <source>Validation takes %1 of the training files.</source>
        <translation>学習ファイルのうち %1 を検証に使います。</translation>
    </message>
    <message>
        <source>Left out of training: %1 with a sentence that validation or test has too.</source>
        <translation>検証またはテストと同じ文を含む %1 を、学習から除外します。</translation>
    </message>
    <message>
        <source>Fewer than two pairs are left to train on, once those of validation and test are left out.</source>
        <translation>検証とテストのペアを除くと、学習用のペアが 2 つ未満になります。</translation>
    </message>
    <message>
        <source>Languages</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>The tokenizer is not on this machine, so it was not checked. The launch downloads it.</source>
        <translation>トークナイザーがこのマシンにないため、チェックしていません。開始時にダウンロードします。</translation>
    </message>
    <message>
        <source>they have the languages %1, and the data has %2</source>
        <translation>重みの言語は %1 ですが、データの言語は %2 です</translation>
    </message>
    <message>
        <source>they bring their own tokenizer, so model.tokenizer must be left out</source>
        <translation>重みには専用のトークナイザーがあるため、model.tokenizer は指定できません</translation>
    </message>
    <message>
        <source>A batch needs two pairs or more, as each is told from the others.</source>
        <translation>各ペアをほかのペアと区別して学習するため、バッチには 2 つ以上のペアが必要です。</translation>
    </message>
    <message>
        <source>There are only %1 steps. For so few pairs, lower training.batch_size or raise training.epochs.</source>
        <translation>ステップ数が %1 しかありません。ペアが少ない場合は、training.batch_size を下げるか、training.epochs を増やしてください。</translation>
    </message>
    <message>
        <source>compute.precision has no effect: a merges job computes in fp32.</source>
        <translation>merges ジョブは fp32 で計算するため、compute.precision は効果がありません。</translation>
    </message>
    <message>
        <source>By position</source>
        <translation>位置で判断</translation>
    </message>
    <message>
        <source>Sentences</source>
        <translation>文</translation>
    </message>
    <message>
        <source>Learn merges</source>
        <translation>マージの学習</translation>
    </message>
    <message>
        <source>Vocabulary size</source>
        <translation>語彙サイズ</translation>
    </message>
    <message>
        <source>Base tokenizer</source>
        <translation>ベーストークナイザー</translation>
    </message>
    <message>
        <source>A tokenizer&apos;s file, folder or hub name, to take instead of training one.</source>
        <translation>学習せずに使うトークナイザーのファイル、フォルダー、または Hub 名です。</translation>
    </message>
    <message>
        <source>A pair of tokens that is rarer in the training text never merges.</source>
        <translation>学習テキストでの出現数がこれより少ないトークンのペアは、マージしません。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>ランク</translation>
    </message>
    <message>
        <source>Training files</source>
        <translation>学習ファイル</translation>
    </message>
    <message>
        <source>Tables of translations. A file may be a mapping of path and its own languages, columns and so on.</source>
        <translation>対訳のテーブルです。path と個別の languages、columns などのマッピングも使えます。</translation>
    </message>
    <message>
        <source>Validation files</source>
        <translation>検証ファイル</translation>
    </message>
    <message>
        <source>Test files</source>
        <translation>テストファイル</translation>
    </message>
    <message>
        <source>Drop shared sentences</source>
        <translation>共通の文を除外</translation>
    </message>
    <message>
        <source>Sample size</source>
        <translation>サンプルサイズ</translation>
    </message>
    <message>
        <source>The base tokenizer is trained on at most this many sentences.</source>
        <translation>ベーストークナイザーの学習に使う文の数の上限です。</translation>
    </message>
    <message>
        <source>Soft warm-up</source>
        <translation>ソフトウォームアップ</translation>
    </message>
    <message>
        <source>Telemetry window</source>
        <translation>テレメトリウィンドウ</translation>
    </message>
    <message>
        <source>Steps that one point of the merge curves covers.</source>
        <translation>マージの曲線の 1 点にまとめるステップ数です。</translation>
    </message>
    <message>
        <source>Pairs whose graph is held at once, through a gradient cache. The loss still sees the whole batch. 0 is the batch.</source>
        <translation>勾配キャッシュを使い、計算グラフを同時に保持するペア数です。損失はバッチ全体で計算します。0 でバッチと同じになります。</translation>
    </message>
    <message>
        <source>Trains sentence vectors on translations, with a tokenizer that learns which tokens to merge.</source>
        <translation>どのトークンをマージするかを学ぶトークナイザーとともに、対訳から文ベクトルを学習します。</translation>
    </message>
    <message>
        <source>A table with a sentence and its translation in each row.</source>
        <translation>各行に文とその訳があるテーブルです。</translation>
    </message>
    <message>
        <source>The tokenizer in %1 has %2 tokens, but the model has embeddings for only %3.</source>
        <translation>%1 のトークナイザーには %2 個のトークンがありますが、モデルの埋め込みは %3 個分しかありません。</translation>
    </message>
    <message>
        <source>There is no model folder at %1.</source>
        <translation>%1 にモデルフォルダーがありません。</translation>
    </message>
    <message>
        <source>The model %1 is not on this machine, so it was not checked. The launch downloads it.</source>
        <translation>モデル %1 がこのマシンにないため、チェックしていません。開始時にダウンロードします。</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>リビジョン</translation>
    </message>
    <message>
        <source>A hub model&apos;s branch, tag or commit. The run keeps the commit that it got.</source>
        <translation>Hub のモデルのブランチ、タグ、またはコミットです。実行は取得したコミットを使い続けます。</translation>
    </message>
    <message>
        <source>model.max_length is %1, but this model reads from 8 to %2 tokens.</source>
        <translation>model.max_length は %1 ですが、このモデルが読めるのは 8～%2 トークンです。</translation>
    </message>
    <message>
        <source>For %1 in %2: %3</source>
        <translation>%2 の %1: %3</translation>
    </message>
    <message>
        <source>Each item of data must hold keys and values.</source>
        <translation>data の各項目は、キーと値の組である必要があります。</translation>
    </message>
    <message>
        <source>There is no architecture %1.</source>
        <translation>アーキテクチャ %1 はありません。</translation>
    </message>
    <message>
        <source>model.hidden must have from 1 to 64 layers.</source>
        <translation>model.hidden は 1～64 層である必要があります。</translation>
    </message>
    <message>
        <source>model.kernel_size must be odd.</source>
        <translation>model.kernel_size は奇数である必要があります。</translation>
    </message>
    <message>
        <source>The model&apos;s sizes are out of range.</source>
        <translation>モデルのサイズが範囲外です。</translation>
    </message>
    <message>
        <source>The model would have %1 weights, but may have %2.</source>
        <translation>モデルの重みが %1 個になりますが、上限は %2 個です。</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>%1～%2 の整数</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>%1～%2 の数値</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true または false</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 のいずれか</translation>
    </message>
    <message>
        <source>a path</source>
        <translation>パス</translation>
    </message>
    <message>
        <source>a folder</source>
        <translation>フォルダー</translation>
    </message>
    <message>
        <source>paths, each under a name of its own</source>
        <translation>それぞれに名前を付けたパス</translation>
    </message>
    <message>
        <source>a folder or a hub name</source>
        <translation>フォルダーまたは Hub 名</translation>
    </message>
    <message>
        <source>a list of words, or a line of them</source>
        <translation>単語のリスト、または単語を並べた 1 行</translation>
    </message>
    <message>
        <source>names, each with one value</source>
        <translation>名前と 1 つの値の組</translation>
    </message>
    <message>
        <source>a column&apos;s name or position</source>
        <translation>列の名前または位置</translation>
    </message>
    <message>
        <source>a list of column names or positions</source>
        <translation>列の名前または位置のリスト</translation>
    </message>
    <message>
        <source>a list of names</source>
        <translation>名前のリスト</translation>
    </message>
    <message>
        <source>a list of whole numbers from %1 to %2</source>
        <translation>%1～%2 の整数のリスト</translation>
    </message>
    <message>
        <source>%1 cannot be a parameter. A name starts with a letter, and has letters, digits, _, - and . only.</source>
        <translation>%1 はパラメーターにできません。名前は英字で始め、英字、数字、_、-、. だけを使ってください。</translation>
    </message>
    <message>
        <source>The parameter %1 must have one value. Put it in quotes.</source>
        <translation>パラメーター %1 の値は 1 つである必要があります。引用符で囲んでください。</translation>
    </message>
    <message>
        <source>%1 must be %2, but it is %3.</source>
        <translation>%1 には %2 が必要ですが、%3 が指定されています。</translation>
    </message>
    <message>
        <source>Under 0.1%</source>
        <translation>0.1% 未満</translation>
    </message>
    <message>
        <source>%1 token</source>
        <translation>%1 トークン</translation>
    </message>
    <message>
        <source>%1 tokens</source>
        <translation>%1 トークン</translation>
    </message>
    <message>
        <source>%1 of the tokens are unknown to the model&apos;s tokenizer, in a sample of %2.</source>
        <translation>トークンの %1 が、モデルのトークナイザーでは未知トークンになります（%2 のサンプルで計測）。</translation>
    </message>
    <message>
        <source>%1 of the tokens are unknown to the model&apos;s tokenizer.</source>
        <translation>トークンの %1 が、モデルのトークナイザーでは未知トークンになります。</translation>
    </message>
    <message>
        <source>The column %1 of %2 is not used, because the other side has none like it.</source>
        <translation>%2 の列 %1 は、反対側に対応する列がないため使いません。</translation>
    </message>
    <message>
        <source>%1 has %2 in which one record is empty.</source>
        <translation>%1 の %2 は、片方のレコードが空です。</translation>
    </message>
    <message>
        <source>Left id</source>
        <translation>左 ID</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>Right id</source>
        <translation>右 ID</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>The model was trained on plain text, but gets %1.</source>
        <translation>モデルはプレーンテキストで学習されていますが、入力は %1 です。</translation>
    </message>
    <message>
        <source>%1 has no trained one-logit head, so its scores would be random. Fine-tune it with a cross-encoder job first.</source>
        <translation>%1 に学習済みの 1 ロジットのヘッドがないため、スコアがランダムになります。先に cross-encoder ジョブでファインチューニングしてください。</translation>
    </message>
    <message>
        <source>As trained</source>
        <translation>学習時と同じ</translation>
    </message>
    <message>
        <source>compute.ranks has no effect: one process embeds the sentences, on all its threads.</source>
        <translation>文の埋め込みは 1 つのプロセスが全スレッドで行うため、compute.ranks は効果がありません。</translation>
    </message>
    <message>
        <source>File to score</source>
        <translation>対象ファイル</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>For learned merges. By default, the one that each sentence&apos;s tokens suggest.</source>
        <translation>マージ学習のモデルで使います。既定では各文のトークンから推定します。</translation>
    </message>
    <message>
        <source>Rows in a part</source>
        <translation>パートの行数</translation>
    </message>
    <message>
        <source>Rows that are scored and saved together. One part is one step.</source>
        <translation>まとめてスコアを計算し、保存する行数です。1 パートが 1 ステップです。</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>The lowest score that counts as a match. By default the one from training, else 0.5.</source>
        <translation>一致とみなす最小のスコアです。既定では学習時の値、なければ 0.5 です。</translation>
    </message>
    <message>
        <source>Score a file</source>
        <translation>スコア計算</translation>
    </message>
    <message>
        <source>Gives each pair its probability of a match, each row its class, or each sentence its vector.</source>
        <translation>ペアには一致の確率、行にはクラス、文にはベクトルを出力します。</translation>
    </message>
    <message>
        <source>A table with the columns that the model was trained on. It needs no labels.</source>
        <translation>モデルの学習時と同じ列を持つテーブルです。ラベルは不要です。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>エポック数</translation>
    </message>
    <message>
        <source>Passes over the training rows.</source>
        <translation>学習用の行全体を繰り返す回数です。</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>バッチサイズ</translation>
    </message>
    <message>
        <source>Rows in each optimiser step.</source>
        <translation>オプティマイザーの 1 ステップあたりの行数です。</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>重み減衰</translation>
    </message>
    <message>
        <source>Decay biases</source>
        <translation>バイアスも減衰</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>ウォームアップ</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>猶予回数</translation>
    </message>
    <message>
        <source>A new best must beat the old one by more than this.</source>
        <translation>最良値の更新には、この値を超える改善が必要です。</translation>
    </message>
    <message>
        <source>Start from</source>
        <translation>初期の重み</translation>
    </message>
    <message>
        <source>A checkpoint or the output of a run, whose weights this run starts from with a fresh optimiser.</source>
        <translation>チェックポイントまたは実行の出力です。その重みから、新しいオプティマイザーで学習を始めます。</translation>
    </message>
    <message>
        <source>Validate every</source>
        <translation>検証の間隔</translation>
    </message>
    <message>
        <source>Steps between validations. 0 validates after each epoch.</source>
        <translation>検証の間のステップ数です。0 ではエポックごとに検証します。</translation>
    </message>
    <message>
        <source>Checkpoint every</source>
        <translation>チェックポイント間隔</translation>
    </message>
    <message>
        <source>Steps between checkpoints; 0 is off. A new best, a stop and the end also save one.</source>
        <translation>チェックポイントの間のステップ数です。0 でオフです。最良値の更新時、停止時、終了時にも保存します。</translation>
    </message>
    <message>
        <source>Gradient clipping</source>
        <translation>勾配クリッピング</translation>
    </message>
    <message>
        <source>Beta 1</source>
        <translation>ベータ 1</translation>
    </message>
    <message>
        <source>Beta 2</source>
        <translation>ベータ 2</translation>
    </message>
    <message>
        <source>Epsilon</source>
        <translation>イプシロン</translation>
    </message>
    <message>
        <source>Added to AdamW&apos;s denominator.</source>
        <translation>AdamW の分母に加える値です。</translation>
    </message>
    <message>
        <source>Shuffle</source>
        <translation>シャッフル</translation>
    </message>
    <message>
        <source>Drop the last batch</source>
        <translation>端数バッチを除外</translation>
    </message>
    <message>
        <source>Leaves out an epoch&apos;s last batch when it is not full, unless it is the only one.</source>
        <translation>エポックの最後のバッチがサイズに満たなければ除外します。バッチが 1 つだけの場合は除外しません。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>デバイス</translation>
    </message>
    <message>
        <source>Which GPUs</source>
        <translation>使用する GPU</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>GPU メモリ</translation>
    </message>
    <message>
        <source>The GB that must be free on a GPU before the run takes it. 0 is three quarters of its memory.</source>
        <translation>実行が GPU を使い始めるのに必要な空き容量（GB）です。0 ではメモリの 4 分の 3 です。</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>演算精度</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>ランク数</translation>
    </message>
    <message>
        <source>Verify the model</source>
        <translation>モデルを検査</translation>
    </message>
    <message>
        <source>Refuses a model or a checkpoint that is not what its sidecar describes.</source>
        <translation>サイドカーの記述と異なるモデルやチェックポイントを拒否します。</translation>
    </message>
    <message>
        <source>Deterministic</source>
        <translation>決定論的</translation>
    </message>
    <message>
        <source>The %1 has no bf16. Set compute.precision to fp16.</source>
        <translation>%1 は bf16 に対応していません。compute.precision を fp16 にしてください。</translation>
    </message>
    <message>
        <source>compute.device is cuda, but %1.</source>
        <translation>compute.device は cuda ですが、%1。</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>スレッド数</translation>
    </message>
    <message>
        <source>Stall timeout</source>
        <translation>無応答タイムアウト</translation>
    </message>
    <message>
        <source>Seconds after which a frozen worker is ended. A slow step does not count. 0 is off.</source>
        <translation>応答しなくなったワーカーを終了するまでの秒数です。遅いだけのステップは対象外です。0 でオフです。</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>ヘッダー</translation>
    </message>
    <message>
        <source>Whether delimited text has a header row.</source>
        <translation>区切りテキストにヘッダー行があるかどうかです。</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>区切り文字</translation>
    </message>
    <message>
        <source>Quotes</source>
        <translation>引用符</translation>
    </message>
    <message>
        <source>Whether double quotes may wrap a cell of delimited text. If not, they are text.</source>
        <translation>区切りテキストのセルを二重引用符で囲めるかどうかです。オフでは通常の文字として扱います。</translation>
    </message>
    <message>
        <source>Lines to skip</source>
        <translation>スキップする行数</translation>
    </message>
    <message>
        <source>Titles and notes above the table. By default they are detected.</source>
        <translation>テーブルの上にあるタイトルや注記の行です。既定では自動で検出します。</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点記号</translation>
    </message>
    <message>
        <source>point reads 1,234.5 and comma reads 1.234,5.</source>
        <translation>point は 1,234.5、comma は 1.234,5 の形式を読み込みます。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>エンコーディング</translation>
    </message>
    <message>
        <source>Left columns</source>
        <translation>左の列</translation>
    </message>
    <message>
        <source>The columns of the first record. Names such as name_a and name_b are detected.</source>
        <translation>1 つ目のレコードの列です。name_a と name_b のような名前は自動で検出します。</translation>
    </message>
    <message>
        <source>Right columns</source>
        <translation>右の列</translation>
    </message>
    <message>
        <source>The columns of the second record, in the same order.</source>
        <translation>2 つ目のレコードの列を、同じ順序で指定します。</translation>
    </message>
    <message>
        <source>Field names</source>
        <translation>フィールド名</translation>
    </message>
    <message>
        <source>What the record text calls the columns. By default their names, without the side.</source>
        <translation>レコードのテキストで使う列の名前です。既定では、列名から左右を示す部分を除いたものです。</translation>
    </message>
    <message>
        <source>Left table</source>
        <translation>左テーブル</translation>
    </message>
    <message>
        <source>A table of first records, for pair files that hold ids.</source>
        <translation>1 つ目のレコードのテーブルです。ペアのファイルが ID で書かれている場合に使います。</translation>
    </message>
    <message>
        <source>Right table</source>
        <translation>右テーブル</translation>
    </message>
    <message>
        <source>A table of second records, for pair files that hold ids.</source>
        <translation>2 つ目のレコードのテーブルです。ペアのファイルが ID で書かれている場合に使います。</translation>
    </message>
    <message>
        <source>Left id column</source>
        <translation>左の ID 列</translation>
    </message>
    <message>
        <source>The pair file&apos;s column of ids into the left table.</source>
        <translation>ペアのファイルで、左テーブルを指す ID の列です。</translation>
    </message>
    <message>
        <source>Right id column</source>
        <translation>右の ID 列</translation>
    </message>
    <message>
        <source>The pair file&apos;s column of ids into the right table.</source>
        <translation>ペアのファイルで、右テーブルを指す ID の列です。</translation>
    </message>
    <message>
        <source>Table id column</source>
        <translation>テーブルの ID 列</translation>
    </message>
    <message>
        <source>Ignored columns</source>
        <translation>無視する列</translation>
    </message>
    <message>
        <source>Columns that a classifier is not to read.</source>
        <translation>分類器に読ませない列です。</translation>
    </message>
    <message>
        <source>Start it again with smaller batches, or on a GPU with more compute.gpu_memory free.</source>
        <translation>バッチを小さくするか、compute.gpu_memory を増やして空きの多い GPU でやり直してください。</translation>
    </message>
    <message>
        <source>Resume with a smaller %1.</source>
        <translation>%1 を小さくして再開してください。</translation>
    </message>
    <message>
        <source>%1 is not a checkpoint or the output of a run</source>
        <translation>%1 はチェックポイントでも実行の出力でもありません</translation>
    </message>
    <message>
        <source>they are those of a %1 job</source>
        <translation>%1 ジョブの重みです</translation>
    </message>
    <message>
        <source>%1 is %2, and they were trained with %3</source>
        <translation>%1 は %2 ですが、重みは %3 で学習されています</translation>
    </message>
    <message>
        <source>It starts from step %1 of the run %2, with a fresh optimiser.</source>
        <translation>実行 %2 のステップ %1 から、新しいオプティマイザーで開始します。</translation>
    </message>
    <message>
        <source>The run cannot start from the weights in %1, because %2.</source>
        <translation>%1 の重みからは開始できません。理由: %2。</translation>
    </message>
    <message>
        <source>A sweep takes key=values, such as seed=1,2,3, but got %1.</source>
        <translation>スイープには seed=1,2,3 のような key=values が必要ですが、%1 が指定されました。</translation>
    </message>
    <message>
        <source>%1 has the range %2, which needs two positive numbers, the lower first.</source>
        <translation>%1 の範囲 %2 には、2 つの正の数を小さい順に指定してください。</translation>
    </message>
    <message>
        <source>%1 has the range %2, which needs two numbers, the lower first.</source>
        <translation>%1 の範囲 %2 には、2 つの数を小さい順に指定してください。</translation>
    </message>
    <message>
        <source>%1 has %2, which must rise, and by 100,000 at most.</source>
        <translation>%1 の %2 は昇順で、差が 100,000 以下である必要があります。</translation>
    </message>
    <message>
        <source>%1 has an empty value.</source>
        <translation>%1 に空の値があります。</translation>
    </message>
    <message>
        <source>%1 has %2 twice.</source>
        <translation>%1 で %2 が重複しています。</translation>
    </message>
    <message>
        <source>A sweep has at most 1,000 runs. Give fewer values, or fewer samples.</source>
        <translation>スイープの実行は最大 1,000 件です。値かサンプル数を減らしてください。</translation>
    </message>
    <message>
        <source>%1 has a range, so the sweep needs a number of samples.</source>
        <translation>%1 に範囲があるため、スイープにはサンプル数の指定が必要です。</translation>
    </message>
    <message>
        <source>%1 combination</source>
        <translation>%1 通りの組み合わせ</translation>
    </message>
    <message>
        <source>%1 combinations</source>
        <translation>%1 通りの組み合わせ</translation>
    </message>
    <message>
        <source>%1 sample</source>
        <translation>%1 個のサンプル</translation>
    </message>
    <message>
        <source>%1 samples</source>
        <translation>%1 個のサンプル</translation>
    </message>
    <message>
        <source>These values make only %1, so there cannot be %2.</source>
        <translation>これらの値では %1 しかないため、%2 は取れません。</translation>
    </message>
    <message>
        <source>%1 is varied twice.</source>
        <translation>変化させるオプションに %1 が 2 回指定されています。</translation>
    </message>
    <message>
        <source>A sweep needs an option to vary.</source>
        <translation>スイープには、変化させるオプションが必要です。</translation>
    </message>
    <message>
        <source>Part size</source>
        <translation>パートのサイズ</translation>
    </message>
    <message>
        <source>MiB of input that are worked on and saved together. One part is one step.</source>
        <translation>まとめて処理し、保存する入力の量（MiB）です。1 パートが 1 ステップです。</translation>
    </message>
    <message>
        <source>Hashing the input</source>
        <translation>入力のハッシュを計算中</translation>
    </message>
    <message>
        <source>%1 has no training sentences.</source>
        <translation>%1 に学習用の文がありません。</translation>
    </message>
    <message>
        <source>%1 has changed since the corpus was built. Build it again.</source>
        <translation>コーパスの構築後に %1 が変更されています。構築し直してください。</translation>
    </message>
    <message>
        <source>It trains on a sample of %1.</source>
        <translation>%1 のサンプルで学習します。</translation>
    </message>
    <message>
        <source>It trains on a seeded sample of at most this many sentences, all held in memory.</source>
        <translation>この数を上限にシードで文を抽出し、すべてメモリに載せて学習します。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>sentencepiece&apos;s algorithm.</source>
        <translation>sentencepiece のアルゴリズムです。</translation>
    </message>
    <message>
        <source>Shrink to fit</source>
        <translation>語彙を自動で縮小</translation>
    </message>
    <message>
        <source>Takes fewer pieces when the corpus does not give that many, instead of failing.</source>
        <translation>コーパスから十分な数のピースが得られないとき、エラーにせずピースを減らします。</translation>
    </message>
    <message>
        <source>Longest piece</source>
        <translation>ピースの最大長</translation>
    </message>
    <message>
        <source>In characters.</source>
        <translation>文字数です。</translation>
    </message>
    <message>
        <source>Split digits</source>
        <translation>数字を分割</translation>
    </message>
    <message>
        <source>Makes each digit a token of its own.</source>
        <translation>数字を 1 桁ずつ別のトークンにします。</translation>
    </message>
    <message>
        <source>Train a tokenizer</source>
        <translation>トークナイザー学習</translation>
    </message>
    <message>
        <source>Learns a sentencepiece vocabulary from a corpus, and measures it on every split.</source>
        <translation>コーパスから sentencepiece の語彙を学習し、すべての分割で計測します。</translation>
    </message>
    <message>
        <source>The output folder of a corpus run. To start from text files, build a corpus first.</source>
        <translation>コーパスの実行の出力フォルダーです。テキストファイルから始める場合は、先にコーパスを構築してください。</translation>
    </message>
    <message>
        <source>Reading the metrics</source>
        <translation>メトリクスを読み込み中</translation>
    </message>
    <message>
        <source>Looking for logs</source>
        <translation>ログを検索中</translation>
    </message>
    <message>
        <source>%1 is not a format of logs that this Lathe reads.</source>
        <translation>%1 は、この Lathe が読めるログ形式ではありません。</translation>
    </message>
    <message>
        <source>%1 has no log_history.</source>
        <translation>%1 に log_history がありません。</translation>
    </message>
    <message>
        <source>%1 such value</source>
        <translation>このような値 %1 個</translation>
    </message>
    <message>
        <source>%1 such values</source>
        <translation>このような値 %1 個</translation>
    </message>
    <message>
        <source>%1. The curves lack %2.</source>
        <translation>%1。%2 は曲線に含まれません。</translation>
    </message>
    <message>
        <source>%1: %2 holds NaN or infinity.</source>
        <translation>%1: %2 に NaN または無限大が含まれています。</translation>
    </message>
    <message>
        <source>%1 needs a language, a vocab_size and a dim.</source>
        <translation>%1 には言語、vocab_size、dim が必要です。</translation>
    </message>
    <message>
        <source>The model has no language %1. It has %2.</source>
        <translation>モデルに言語 %1 はありません。使える言語は %2 です。</translation>
    </message>
    <message>
        <source>The tokenizer in %1 has %2 tokens, but the model has %3.</source>
        <translation>%1 のトークナイザーには %2 個のトークンがありますが、モデルでは %3 個です。</translation>
    </message>
    <message>
        <source>%1, line %2 is damaged.</source>
        <translation>%1 の %2 行目が破損しています。</translation>
    </message>
    <message>
        <source>key %1 is out of order, or beyond the vocabulary</source>
        <translation>キー %1 の順序が不正か、語彙の範囲外です</translation>
    </message>
    <message>
        <source>The token id %1 is beyond the model&apos;s vocabulary.</source>
        <translation>トークン ID %1 はモデルの語彙の範囲外です。</translation>
    </message>
    <message>
        <source>The gradient cache&apos;s replay of mini-batch %1 chose other merges than its first pass, so no update was made. Resume with compute.deterministic, or with compute.micro_batch set to 0.</source>
        <translation>勾配キャッシュがミニバッチ %1 を再計算した際、1 回目と異なるマージを選んだため、更新しませんでした。compute.deterministic を有効にするか、compute.micro_batch を 0 にして再開してください。</translation>
    </message>
    <message>
        <source>The gradient cache did not replay every mini-batch with the same merges.</source>
        <translation>勾配キャッシュの再計算で、マージが同じにならないミニバッチがありました。</translation>
    </message>
    <message>
        <source>Cannot enter %1: %2.</source>
        <translation>%1 に移動できません: %2。</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>実行中</translation>
    </message>
    <message>
        <source>Writing the corpus</source>
        <translation>コーパスを書き込み中</translation>
    </message>
    <message>
        <source>Cleaning %1</source>
        <translation>%1 をクリーニング中</translation>
    </message>
    <message>
        <source>Sorting the hashes</source>
        <translation>ハッシュをソート中</translation>
    </message>
    <message>
        <source>No sentence is left for train. Validation has %1, test has %2, and these were dropped: %3.</source>
        <translation>学習用の文が残っていません。検証は %1 文、テストは %2 文で、除外の内訳は次のとおりです: %3。</translation>
    </message>
    <message>
        <source>Embedding</source>
        <translation>埋め込みを計算中</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>結合中</translation>
    </message>
    <message>
        <source>Making the base tokenizer</source>
        <translation>ベーストークナイザーを作成中</translation>
    </message>
    <message>
        <source>Counting pairs of tokens</source>
        <translation>トークンのペアを集計中</translation>
    </message>
    <message>
        <source>The input changed while the run read it. %1</source>
        <translation>実行が読み込んでいる間に入力が変更されました。%1</translation>
    </message>
    <message>
        <source>The run needs %1 more on disk, but only %2 is free at %3. Make room, and resume it.</source>
        <translation>実行にはあと %1 のディスク容量が必要ですが、%3 の空きは %2 だけです。空きを確保して再開してください。</translation>
    </message>
    <message>
        <source>Measuring %1</source>
        <translation>%1 を計測中</translation>
    </message>
    <message>
        <source>%1 character</source>
        <translation>%1 文字</translation>
    </message>
    <message>
        <source>%1 characters</source>
        <translation>%1 文字</translation>
    </message>
    <message>
        <source>%1 has %2 and %3, but stats.json beside it says %4 and %5.</source>
        <translation>%1 は %2、%3 ですが、同じ場所の stats.json では %4 文、%5 文字です。</translation>
    </message>
    <message>
        <source>%1 does not describe this checkpoint.</source>
        <translation>%1 の記述はこのチェックポイントと合いません。</translation>
    </message>
    <message>
        <source>%1 has %2 bytes instead of %3.</source>
        <translation>%1 は %3 バイトのはずですが、%2 バイトです。</translation>
    </message>
    <message>
        <source>%1 does not match its hash.</source>
        <translation>%1 がハッシュと一致しません。</translation>
    </message>
    <message>
        <source>The variable %1 must be from %2 to %3, but it is %4.</source>
        <translation>環境変数 %1 は %2～%3 である必要がありますが、%4 になっています。</translation>
    </message>
    <message>
        <source>Checking the data</source>
        <translation>データをチェック中</translation>
    </message>
    <message>
        <source>%1 is not the state of a run.</source>
        <translation>%1 は実行の状態を表すものではありません。</translation>
    </message>
    <message>
        <source>The run %1 was imported from another tool, so Lathe has only its metrics.</source>
        <translation>実行 %1 は別のツールから取り込んだため、Lathe にはメトリクスしかありません。</translation>
    </message>
    <message>
        <source>%1 is damaged. Resume to make it again.</source>
        <translation>%1 が破損しています。再開すると作り直します。</translation>
    </message>
    <message>
        <source>The machine ran out of memory.</source>
        <translation>マシンのメモリが不足しました。</translation>
    </message>
    <message>
        <source>%1: stored %2, live %3.</source>
        <translation>%1: 保存値 %2、現在値 %3。</translation>
    </message>
    <message>
        <source>The weights&apos; values are as they were.</source>
        <translation>重みの値は変わっていません。</translation>
    </message>
    <message>
        <source>The weight %1 differs.</source>
        <translation>重み %1 が異なります。</translation>
    </message>
    <message>
        <source>The weights %1 differ.</source>
        <translation>重み %1 が異なります。</translation>
    </message>
    <message>
        <source>The vocabulary&apos;s entries are as they were.</source>
        <translation>語彙の項目は変わっていません。</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>%1 がありません。</translation>
    </message>
    <message>
        <source>%1 was added, and is now read as the tokenizer.</source>
        <translation>%1 が追加され、トークナイザーとして読み込まれるようになっています。</translation>
    </message>
    <message>
        <source>%1 in %2 was edited.</source>
        <translation>%2 の %1 が編集されています。</translation>
    </message>
    <message>
        <source>The record template has changed</source>
        <translation>レコードのテンプレートが変わっています</translation>
    </message>
    <message>
        <source>The longest pair, input.max_length, has changed</source>
        <translation>ペアの最大長 input.max_length が変わっています</translation>
    </message>
    <message>
        <source>The threshold was edited.</source>
        <translation>しきい値が編集されています。</translation>
    </message>
    <message>
        <source>The threshold has changed</source>
        <translation>しきい値が変わっています</translation>
    </message>
    <message>
        <source>token ids</source>
        <translation>トークン ID</translation>
    </message>
    <message>
        <source>The token ids of probe %1 differ from position %2 on</source>
        <translation>プローブ %1 のトークン ID が位置 %2 以降で異なります</translation>
    </message>
    <message>
        <source>The scores of probe %1 have drifted</source>
        <translation>プローブ %1 のスコアがずれています</translation>
    </message>
    <message>
        <source>%1 has no hashes and no probes to check.</source>
        <translation>%1 には検査できるハッシュもプローブもありません。</translation>
    </message>
    <message>
        <source>The probes cannot be scored. %1</source>
        <translation>プローブのスコアを計算できません。%1</translation>
    </message>
    <message>
        <source>other tokenizer</source>
        <translation>別のトークナイザー</translation>
    </message>
    <message>
        <source>This model has no tokenizer to compare with.</source>
        <translation>このモデルには比較対象のトークナイザーがありません。</translation>
    </message>
    <message>
        <source>%1 is not the model&apos;s. %2</source>
        <translation>%1 はこのモデルのものではありません。%2</translation>
    </message>
    <message>
        <source>%1 is not the model that its sidecar describes.</source>
        <translation>%1 はサイドカーに記述されたモデルと異なります。</translation>
    </message>
    <message>
        <source>To use it anyway, set compute.verify to false.</source>
        <translation>このまま使うには、compute.verify を false にしてください。</translation>
    </message>
    <message>
        <source>%1: the threshold must be between 0 and 1.</source>
        <translation>%1: しきい値は 0 と 1 の間である必要があります。</translation>
    </message>
    <message>
        <source>%1 names %2, which is not a file beside it.</source>
        <translation>%1 が参照する %2 は、同じ場所にあるファイルではありません。</translation>
    </message>
    <message>
        <source>has %1 where only {%2} may stand; a brace is written twice</source>
        <translation>{%2} しか書けない位置に %1 があります。波かっこ自体は 2 つ重ねて書きます</translation>
    </message>
    <message>
        <source>The marker %1 has another id</source>
        <translation>マーカー %1 の ID が異なります</translation>
    </message>
    <message>
        <source>The marker %1 is not one token</source>
        <translation>マーカー %1 が 1 トークンになりません</translation>
    </message>
    <message>
        <source>unknown token</source>
        <translation>未知トークン</translation>
    </message>
    <message>
        <source>The marker %1 gives the unknown token, id %2. Pick another marker.</source>
        <translation>マーカー %1 は未知トークン（ID %2）になります。別のマーカーを選んでください。</translation>
    </message>
    <message>
        <source>marker in the prompt</source>
        <translation>プロンプト内のマーカー</translation>
    </message>
    <message>
        <source>The actor template %1.</source>
        <translation>アクターのテンプレートが不正です: %1。</translation>
    </message>
    <message>
        <source>The id %1 must occur once in the actor prompt</source>
        <translation>ID %1 はアクターのプロンプトに 1 回だけ現れる必要があります</translation>
    </message>
    <message>
        <source>left neighbour</source>
        <translation>左隣のトークン</translation>
    </message>
    <message>
        <source>right neighbour</source>
        <translation>右隣のトークン</translation>
    </message>
    <message>
        <source>The marker is at the left edge of the actor template, so only a chat template could give it a neighbour there, and Lathe applies none. Put the marker between tags.</source>
        <translation>マーカーがアクターのテンプレートの左端にあります。左隣のトークンを補えるのはチャットテンプレートだけですが、Lathe はこれを適用しません。マーカーをタグで挟んでください。</translation>
    </message>
    <message>
        <source>The marker is at the right edge of the actor template, so only a chat template could give it a neighbour there, and Lathe applies none. Put the marker between tags.</source>
        <translation>マーカーがアクターのテンプレートの右端にあります。右隣のトークンを補えるのはチャットテンプレートだけですが、Lathe はこれを適用しません。マーカーをタグで挟んでください。</translation>
    </message>
    <message>
        <source>The marker&apos;s left neighbour has drifted</source>
        <translation>マーカーの左隣のトークンがずれています</translation>
    </message>
    <message>
        <source>The marker&apos;s right neighbour has drifted</source>
        <translation>マーカーの右隣のトークンがずれています</translation>
    </message>
    <message>
        <source>critic suffix</source>
        <translation>クリティックのサフィックス</translation>
    </message>
    <message>
        <source>The critic template has no {explanation}, so it has no suffix.</source>
        <translation>クリティックのテンプレートに {explanation} がないため、サフィックスはありません。</translation>
    </message>
    <message>
        <source>The ids of the critic template&apos;s suffix have drifted</source>
        <translation>クリティックのテンプレートのサフィックスの ID がずれています</translation>
    </message>
    <message>
        <source>The critic template %1.</source>
        <translation>クリティックのテンプレートが不正です: %1。</translation>
    </message>
    <message>
        <source>critic prompts</source>
        <translation>クリティックのプロンプト</translation>
    </message>
    <message>
        <source>Reading the prompts</source>
        <translation>プロンプトを読み込み中</translation>
    </message>
    <message>
        <source>%1 has no critic prompts to check.</source>
        <translation>%1 には検査できるクリティックのプロンプトがありません。</translation>
    </message>
    <message>
        <source>%1 prompt</source>
        <translation>%1 件のプロンプト</translation>
    </message>
    <message>
        <source>%1 prompts</source>
        <translation>%1 件のプロンプト</translation>
    </message>
    <message>
        <source>later prompts</source>
        <translation>残りのプロンプト</translation>
    </message>
    <message>
        <source>Only the first %1 of %2 were checked. --rows 0 checks all.</source>
        <translation>%2 の最初の %1 だけを検査しました。--rows 0 ですべてを検査します。</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 が空です。</translation>
    </message>
    <message>
        <source>%1 holds no keys and values.</source>
        <translation>%1 にキーと値がありません。</translation>
    </message>
    <message>
        <source>must hold keys and values</source>
        <translation>キーと値の組である必要があります</translation>
    </message>
    <message>
        <source>must be a whole number from %1</source>
        <translation>%1 以上の整数である必要があります</translation>
    </message>
    <message>
        <source>must be text</source>
        <translation>テキストである必要があります</translation>
    </message>
    <message>
        <source>must be a list of one token id or more, or null</source>
        <translation>1 つ以上のトークン ID のリスト、または null である必要があります</translation>
    </message>
    <message>
        <source>%1: %2 is missing; it %3.</source>
        <translation>%1: %2 がありません。%3。</translation>
    </message>
    <message>
        <source>%1: %2 is %3; it %4.</source>
        <translation>%1: %2 が %3 になっています。%4。</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1 の %2 行目</translation>
    </message>
    <message>
        <source>%1: schema_version is %2, but Lathe reads 1 and 2.</source>
        <translation>%1: schema_version は %2 ですが、Lathe が読めるのは 1 と 2 です。</translation>
    </message>
    <message>
        <source>must be nla_model or nla_dataset</source>
        <translation>nla_model または nla_dataset である必要があります</translation>
    </message>
    <message>
        <source>must be a number above 0, sqrt_d_model, raw, none or null</source>
        <translation>0 より大きい数値、sqrt_d_model、raw、none、null のいずれかである必要があります</translation>
    </message>
    <message>
        <source>There is no checkpoint at %1. For a base model from the hub, give its name as the tokenizer instead.</source>
        <translation>%1 にチェックポイントがありません。Hub のベースモデルの場合は、その名前をトークナイザーとして指定してください。</translation>
    </message>
    <message>
        <source>There is no sidecar at %1.</source>
        <translation>%1 にサイドカーがありません。</translation>
    </message>
    <message>
        <source>There is no sidecar for %1: %2 is missing.</source>
        <translation>%1 のサイドカーがありません。%2 が見つかりません。</translation>
    </message>
    <message>
        <source>checkpoint&apos;s sidecar</source>
        <translation>チェックポイントのサイドカー</translation>
    </message>
    <message>
        <source>%1 has no %2, so it counts as a base model, and the data set&apos;s sidecar is used.</source>
        <translation>%1 に %2 がないため、ベースモデルとみなし、データセットのサイドカーを使います。</translation>
    </message>
    <message>
        <source>Give a sidecar, a checkpoint or a data set.</source>
        <translation>サイドカー、チェックポイント、またはデータセットを指定してください。</translation>
    </message>
    <message>
        <source>The injection scale is %1; it %2.</source>
        <translation>注入スケールが %1 になっています。%2。</translation>
    </message>
    <message>
        <source>injection scale</source>
        <translation>注入スケール</translation>
    </message>
    <message>
        <source>The override replaces the injection scale that the model was trained with: stored %1, live %2.</source>
        <translation>モデルの学習時の注入スケールを上書きしています: 保存値 %1、現在値 %2。</translation>
    </message>
    <message>
        <source>The override replaces the injection scale that the data set names: stored %1, live %2.</source>
        <translation>データセットが指定する注入スケールを上書きしています: 保存値 %1、現在値 %2。</translation>
    </message>
    <message>
        <source>Training an actor needs an injection scale, from the sidecar or an override, and there is none.</source>
        <translation>アクターの学習には注入スケールが必要ですが、サイドカーにも上書きの指定にもありません。</translation>
    </message>
    <message>
        <source>prefix cache</source>
        <translation>プレフィックスキャッシュ</translation>
    </message>
    <message>
        <source>Rollouts need the server&apos;s prefix cache off: it keys on token ids, which are the same for every injected vector.</source>
        <translation>ロールアウトでは、サーバーのプレフィックスキャッシュを無効にする必要があります。キャッシュのキーになるトークン ID が、どのベクトルを注入しても同じになるためです。</translation>
    </message>
    <message>
        <source>The prompts were not checked, because %1 is not a file on this machine.</source>
        <translation>%1 はこのマシン上のファイルではないため、プロンプトは検査していません。</translation>
    </message>
    <message>
        <source>The prompt data %1 does not exist, and neither does its sidecar.</source>
        <translation>プロンプトデータ %1 も、そのサイドカーも存在しません。</translation>
    </message>
    <message>
        <source>keys and values</source>
        <translation>キーと値</translation>
    </message>
    <message>
        <source>No tokenizer was given or found with the model, so the marker, its neighbours and the critic suffix were not checked.</source>
        <translation>トークナイザーの指定がなく、モデルにも付属していないため、マーカー、その両隣、クリティックのサフィックスは検査していません。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: the server answered %2.</source>
        <translation>%1 を取得できません。サーバーの応答は %2 でした。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: Lathe reads https://, http:// and s3://.</source>
        <translation>%1 を取得できません。Lathe が読めるのは https://、http://、s3:// です。</translation>
    </message>
    <message>
        <source>A training argument is key=value, but got %1.</source>
        <translation>学習の引数には key=value が必要ですが、%1 が指定されました。</translation>
    </message>
    <message>
        <source>The training argument %1</source>
        <translation>学習の引数 %1</translation>
    </message>
    <message>
        <source>A model&apos;s sidecar needs its %1. Give --%2.</source>
        <translation>モデルのサイドカーには %1 が必要です。--%2 を指定してください。</translation>
    </message>
    <message>
        <source>%1 is a file, but a model&apos;s sidecar goes into its folder.</source>
        <translation>%1 はファイルですが、モデルのサイドカーはモデルのフォルダーに書き込みます。</translation>
    </message>
    <message>
        <source>No sidecar was written.</source>
        <translation>サイドカーは書き込まれませんでした。</translation>
    </message>
    <message>
        <source>No sidecar was written. An actor needs an injection scale; give --injection-scale.</source>
        <translation>サイドカーは書き込まれませんでした。アクターには注入スケールが必要です。--injection-scale を指定してください。</translation>
    </message>
    <message>
        <source>The probes do not fit the fields, of which there are now %1.</source>
        <translation>プローブがフィールド（現在は %1 個）と合いません。</translation>
    </message>
    <message>
        <source>The vocabulary had %1 entries, and now has %2.</source>
        <translation>語彙の項目数が %1 から %2 に変わっています。</translation>
    </message>
    <message>
        <source>Entries of the vocabulary have changed.</source>
        <translation>語彙の項目が変わっています。</translation>
    </message>
    <message>
        <source>The vocabulary&apos;s entry %1 has changed, and is now %2.</source>
        <translation>語彙の項目 %1 が %2 に変わっています。</translation>
    </message>
    <message>
        <source>A count is for a class that the model does not have.</source>
        <translation>モデルにないクラスの件数が含まれています。</translation>
    </message>
    <message>
        <source>Resampling the rows</source>
        <translation>行をリサンプリング中</translation>
    </message>
    <message>
        <source>%1 cell</source>
        <translation>%1 個のセル</translation>
    </message>
    <message>
        <source>%1 cells</source>
        <translation>%1 個のセル</translation>
    </message>
    <message>
        <source>%1 where the table has %2 (read as %3). If the table starts further down, set data.skip_lines</source>
        <translation>%2 のテーブルに対して %1 があります（読み取り形式: %3）。テーブルがもっと下から始まる場合は、data.skip_lines を設定してください</translation>
    </message>
    <message>
        <source>%1 where the table has %2 (read as %3)</source>
        <translation>%2 のテーブルに対して %1 があります（読み取り形式: %3）</translation>
    </message>
    <message>
        <source>the key %1 is there twice</source>
        <translation>キー %1 が重複しています</translation>
    </message>
    <message>
        <source>something follows the object; write one on each line</source>
        <translation>オブジェクトの後に余分な内容があります。1 行に 1 つずつ書いてください</translation>
    </message>
    <message>
        <source>%1 is empty behind data.skip_lines.</source>
        <translation>%1 には、data.skip_lines でスキップした後に内容がありません。</translation>
    </message>
    <message>
        <source>%1 holds pickled Python objects, which Lathe never reads. Save the array with astype(float) or astype(str).</source>
        <translation>%1 には pickle 化された Python オブジェクトが含まれており、Lathe はこれを読み込みません。配列を astype(float) または astype(str) で変換して保存してください。</translation>
    </message>
    <message>
        <source>%1 holds neither plain numbers nor text. Save it as an array of one such type, or as Parquet.</source>
        <translation>%1 の内容は単純な数値でもテキストでもありません。どちらかの型の配列、または Parquet として保存してください。</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged: its header cannot be read.</source>
        <translation>%1 は途中で切れているか、破損しています。ヘッダーを読み込めません。</translation>
    </message>
    <message>
        <source>%1 is damaged: its shape cannot be read.</source>
        <translation>%1 は破損しています。形状を読み込めません。</translation>
    </message>
    <message>
        <source>%1 has rows that are empty, or larger than %2.</source>
        <translation>%1 に、空の行か、%2 を超える行があります。</translation>
    </message>
    <message>
        <source>%1 dimension</source>
        <translation>%1 次元</translation>
    </message>
    <message>
        <source>%1 dimensions</source>
        <translation>%1 次元</translation>
    </message>
    <message>
        <source>%1 has %2. A table has rows and columns; series of numbers have rows, channels and time.</source>
        <translation>%1 は %2 です。テーブルの次元は行と列、数値の系列の次元は行、チャネル、時間です。</translation>
    </message>
    <message>
        <source>the file is cut short; it should have %1 rows</source>
        <translation>ファイルが途中で切れています。本来は %1 行あるはずです</translation>
    </message>
    <message>
        <source>the row is longer than %1, or a quote in it is never closed</source>
        <translation>行が %1 を超えているか、行内の引用符が閉じられていません</translation>
    </message>
    <message>
        <source>text follows a closing quote; inside quotes, write a quote twice</source>
        <translation>閉じ引用符の後にテキストがあります。引用符の中では、引用符を 2 つ重ねて書いてください</translation>
    </message>
    <message>
        <source>a quote is never closed</source>
        <translation>引用符が閉じられていません</translation>
    </message>
    <message>
        <source>%1 is XML or a web page. Export its table as CSV.</source>
        <translation>%1 は XML または Web ページです。テーブルを CSV にエクスポートしてください。</translation>
    </message>
    <message>
        <source>%1 is an ARFF file. Set data.skip_lines to the number of its @data line.</source>
        <translation>%1 は ARFF ファイルです。@data 行の行番号を data.skip_lines に設定してください。</translation>
    </message>
    <message>
        <source>delimited text</source>
        <translation>区切りテキスト</translation>
    </message>
    <message>
        <source>JSON Lines</source>
        <translation>JSON Lines</translation>
    </message>
    <message>
        <source>Parquet</source>
        <translation>Parquet</translation>
    </message>
    <message>
        <source>NumPy array</source>
        <translation>NumPy 配列</translation>
    </message>
    <message>
        <source>UCR/UEA time series</source>
        <translation>UCR/UEA 時系列</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>%1 行目</translation>
    </message>
    <message>
        <source>row %1</source>
        <translation>%1 行目</translation>
    </message>
    <message>
        <source>plain lines</source>
        <translation>区切りなしの行</translation>
    </message>
    <message>
        <source>%1 line ends</source>
        <translation>改行 %1</translation>
    </message>
    <message>
        <source>decimal commas</source>
        <translation>小数点はカンマ</translation>
    </message>
    <message>
        <source>header on line %1</source>
        <translation>ヘッダーは %1 行目</translation>
    </message>
    <message>
        <source>no header, rows from line %1</source>
        <translation>ヘッダーなし、データは %1 行目から</translation>
    </message>
    <message>
        <source>no header</source>
        <translation>ヘッダーなし</translation>
    </message>
    <message>
        <source>%1 has several columns named %2. Rename one, or give its position.</source>
        <translation>%1 に %2 という列が複数あります。名前を変更するか、位置で指定してください。</translation>
    </message>
    <message>
        <source>%1 has no column %2: it has %3, counted from 0 (read as %4).</source>
        <translation>%1 に列 %2 はありません。あるのは %3 です（番号は 0 始まり、読み取り形式: %4）。</translation>
    </message>
    <message>
        <source>%1 has no column %2 (read as %3). The nearest is %4.</source>
        <translation>%1 に列 %2 はありません（読み取り形式: %3）。最も近いのは %4 です。</translation>
    </message>
    <message>
        <source>%1 has no column %2 (read as %3).</source>
        <translation>%1 に列 %2 はありません（読み取り形式: %3）。</translation>
    </message>
    <message>
        <source>%1 part</source>
        <translation>%1 個のパート</translation>
    </message>
    <message>
        <source>%1 parts</source>
        <translation>%1 個のパート</translation>
    </message>
    <message>
        <source>%1 channel</source>
        <translation>%1 個のチャネル</translation>
    </message>
    <message>
        <source>%1 channels</source>
        <translation>%1 個のチャネル</translation>
    </message>
    <message>
        <source>%1 between colons, where there should be %2 and a class</source>
        <translation>コロンで区切ると %1 になりますが、必要なのは %2 とクラスです</translation>
    </message>
    <message>
        <source>%1 between colons, where there should be %2</source>
        <translation>コロンで区切ると %1 になりますが、必要なのは %2 です</translation>
    </message>
    <message>
        <source>the series start without a @data line above them</source>
        <translation>系列の前に @data 行がありません</translation>
    </message>
    <message>
        <source>series with time stamps are not read. Save them as a table with a time column</source>
        <translation>タイムスタンプ付きの系列は読み込めません。時刻列のあるテーブルとして保存してください</translation>
    </message>
    <message>
        <source>%1 has no @data line.</source>
        <translation>%1 に @data 行がありません。</translation>
    </message>
    <message>
        <source>the class %1 is not on the @classLabel line</source>
        <translation>クラス %1 が @classLabel 行にありません</translation>
    </message>
    <message>
        <source>a channel has %1, but @seriesLength is %2</source>
        <translation>チャネルに %1 がありますが、@seriesLength は %2 です</translation>
    </message>
    <message>
        <source>%1 lacks the tensor %2.</source>
        <translation>%1 にテンソル %2 がありません。</translation>
    </message>
    <message>
        <source>%1 has %2 as %3 %4, where %5 %6 is needed.</source>
        <translation>%1 の %2 は %3 %4 ですが、%5 %6 が必要です。</translation>
    </message>
    <message>
        <source>%1 is longer than the server said it would be.</source>
        <translation>%1 がサーバーの通知したサイズを超えています。</translation>
    </message>
    <message>
        <source>Downloading %1</source>
        <translation>%1 をダウンロード中</translation>
    </message>
    <message>
        <source>Cannot fetch all of %1: the server answered %2.</source>
        <translation>%1 を最後まで取得できません。サーバーの応答は %2 でした。</translation>
    </message>
    <message>
        <source>Waiting for another download of %1</source>
        <translation>%1 の別のダウンロードを待機中</translation>
    </message>
    <message>
        <source>The download of %1 does not match its checksum and was discarded. Try again.</source>
        <translation>ダウンロードした %1 がチェックサムと一致しないため、破棄しました。再試行してください。</translation>
    </message>
    <message>
        <source>a decoder (is_decoder) is not supported</source>
        <translation>デコーダー（is_decoder）には対応していません</translation>
    </message>
    <message>
        <source>%1 is %2, which is not a usable size</source>
        <translation>%1 は %2 で、サイズとして使えません</translation>
    </message>
    <message>
        <source>hidden_size is not a multiple of num_attention_heads</source>
        <translation>hidden_size が num_attention_heads の倍数ではありません</translation>
    </message>
    <message>
        <source>num_hidden_layers or pad_token_id is out of range</source>
        <translation>num_hidden_layers または pad_token_id が範囲外です</translation>
    </message>
    <message>
        <source>the activation %1 is not supported</source>
        <translation>活性化関数 %1 には対応していません</translation>
    </message>
    <message>
        <source>libcurl cannot start.</source>
        <translation>libcurl を初期化できません。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: %2.</source>
        <translation>%1 を取得できません: %2。</translation>
    </message>
    <message>
        <source>%1 is neither a folder nor a model that the hub serves at revision %2 (it answered %3). Check the name; a private or gated model needs HF_TOKEN.</source>
        <translation>%1 はフォルダーではなく、Hub がリビジョン %2 で提供するモデルでもありません（応答: %3）。名前を確認してください。非公開やアクセス制限付きのモデルには HF_TOKEN が必要です。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: the server answered %2 without a size and a checksum.</source>
        <translation>%1 を取得できません。サーバーの応答（%2）にサイズとチェックサムがありません。</translation>
    </message>
    <message>
        <source>Asking the hub for %1</source>
        <translation>Hub に %1 を問い合わせ中</translation>
    </message>
    <message>
        <source>Cannot fetch %1: the server answered %2. Try again later.</source>
        <translation>%1 を取得できません。サーバーの応答は %2 でした。しばらくしてから再試行してください。</translation>
    </message>
    <message>
        <source>%1 is not a hub name and revision.</source>
        <translation>%1 は有効な Hub 名とリビジョンではありません。</translation>
    </message>
    <message>
        <source>%1 has no weight_map.</source>
        <translation>%1 に weight_map がありません。</translation>
    </message>
    <message>
        <source>%1 names %2, which is not a safetensors file beside it.</source>
        <translation>%1 が参照する %2 は、同じ場所にある safetensors ファイルではありません。</translation>
    </message>
    <message>
        <source>%1 has no %2. Lathe reads no pickled weights such as pytorch_model.bin: save the model again with Transformers&apos; save_pretrained.</source>
        <translation>%1 に %2 がありません。Lathe は pytorch_model.bin などの pickle 形式の重みを読み込みません。Transformers の save_pretrained でモデルを保存し直してください。</translation>
    </message>
    <message>
        <source>%1 lacks the weight %2.</source>
        <translation>%1 に重み %2 がありません。</translation>
    </message>
    <message>
        <source>%1: %2 has the shape %3, but config.json implies %4.</source>
        <translation>%1: %2 の形状は %3 ですが、config.json によれば %4 のはずです。</translation>
    </message>
    <message>
        <source>%1: %2 is stored as %3, which is not supported.</source>
        <translation>%1: %2 は、対応していない型 %3 で保存されています。</translation>
    </message>
    <message>
        <source>%1 has the unknown type %2</source>
        <translation>%1 の型 %2 は不明です</translation>
    </message>
    <message>
        <source>%1 has an impossible shape</source>
        <translation>%1 の形状が不正です</translation>
    </message>
    <message>
        <source>its header is cut short, or it is another kind of file</source>
        <translation>ヘッダーが途中で切れているか、別の種類のファイルです</translation>
    </message>
    <message>
        <source>it ends before the tensor %1 does</source>
        <translation>テンソル %1 の途中でファイルが終わっています</translation>
    </message>
    <message>
        <source>the size of %1 does not fit its shape</source>
        <translation>%1 のサイズが形状と合いません</translation>
    </message>
    <message>
        <source>%1 overlaps another tensor or follows a gap</source>
        <translation>%1 が別のテンソルと重なっているか、直前に隙間があります</translation>
    </message>
    <message>
        <source>it has bytes behind its last tensor</source>
        <translation>最後のテンソルの後に余分なバイトがあります</translation>
    </message>
    <message>
        <source>it has two tensors called %1</source>
        <translation>%1 というテンソルが 2 つあります</translation>
    </message>
    <message>
        <source>%1 is not a whole safetensors file: %2</source>
        <translation>%1 は完全な safetensors ファイルではありません: %2</translation>
    </message>
    <message>
        <source>%1 was cut short while it was being read.</source>
        <translation>%1 が読み込み中に切り詰められました。</translation>
    </message>
    <message>
        <source>%1 holds %2, as another file beside it does. Open one of the files.</source>
        <translation>%1 の %2 は、同じ場所の別のファイルにもあります。どちらか一方のファイルを開いてください。</translation>
    </message>
    <message>
        <source>Reading the tensors</source>
        <translation>テンソルを読み込み中</translation>
    </message>
    <message>
        <source>There is no tensor %1.</source>
        <translation>テンソル %1 はありません。</translation>
    </message>
    <message>
        <source>its character map is cut short</source>
        <translation>文字マップが途中で切れています</translation>
    </message>
    <message>
        <source>byte-level %1</source>
        <translation>バイトレベル %1</translation>
    </message>
    <message>
        <source>the pattern %1 is not valid</source>
        <translation>パターン %1 が不正です</translation>
    </message>
    <message>
        <source>The tokenizer&apos;s pattern cannot split %1.</source>
        <translation>トークナイザーのパターンでは %1 を分割できません。</translation>
    </message>
    <message>
        <source>it is not a sentencepiece model</source>
        <translation>sentencepiece のモデルではありません</translation>
    </message>
    <message>
        <source>it is cut, or it is not a sentencepiece model</source>
        <translation>途中で切れているか、sentencepiece のモデルではありません</translation>
    </message>
    <message>
        <source>%1 has no tokenizer: none of tokenizer.json, vocab.txt, vocab.json and sentencepiece.bpe.model is there.</source>
        <translation>%1 にトークナイザーがありません。tokenizer.json、vocab.txt、vocab.json、sentencepiece.bpe.model のいずれも見つかりません。</translation>
    </message>
    <message>
        <source>Cannot use the tokenizer %1: %2</source>
        <translation>トークナイザー %1 を使用できません: %2</translation>
    </message>
    <message>
        <source>%1 is missing or has the wrong type</source>
        <translation>%1 がないか、型が正しくありません</translation>
    </message>
    <message>
        <source>Lathe does not support its %1, %2</source>
        <translation>Lathe はこの %1（%2）に対応していません</translation>
    </message>
    <message>
        <source>way of splitting</source>
        <translation>分割方法</translation>
    </message>
    <message>
        <source>it has the impossible token id %1</source>
        <translation>不正なトークン ID %1 があります</translation>
    </message>
    <message>
        <source>pair template</source>
        <translation>ペアのテンプレート</translation>
    </message>
    <message>
        <source>the merge %1 is not two pieces</source>
        <translation>マージ %1 が 2 つのピースになっていません</translation>
    </message>
    <message>
        <source>The text is not valid UTF-8.</source>
        <translation>テキストが有効な UTF-8 ではありません。</translation>
    </message>
    <message>
        <source>its vocabulary is empty</source>
        <translation>語彙が空です</translation>
    </message>
    <message>
        <source>its piece %1 is not UTF-8, or has no usable score</source>
        <translation>ピース %1 が UTF-8 ではないか、有効なスコアがありません</translation>
    </message>
    <message>
        <source>The tokenizer has no token for %1, and no unknown token.</source>
        <translation>トークナイザーには %1 のトークンも未知トークンもありません。</translation>
    </message>
    <message>
        <source>its vocabulary lacks %1</source>
        <translation>語彙に %1 がありません</translation>
    </message>
    <message>
        <source>%1 infinite value</source>
        <translation>%1 個の無限大</translation>
    </message>
    <message>
        <source>%1 infinite values</source>
        <translation>%1 個の無限大</translation>
    </message>
    <message>
        <source>%1 in %2 holds %3 NaN and %4.</source>
        <translation>%2 の %1 に、%3 個の NaN と %4 があります。</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file, a model folder or a sidecar, and has no sidecar beside it.</source>
        <translation>%1 は safetensors ファイル、モデルフォルダー、サイドカーのいずれでもなく、同じ場所にサイドカーもありません。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 は存在しません。</translation>
    </message>
    <message>
        <source>%1 is not a model, a checkpoint, a sidecar, a corpus, a trained tokenizer or token data.</source>
        <translation>%1 はモデル、チェックポイント、サイドカー、コーパス、学習済みトークナイザー、トークンデータのいずれでもありません。</translation>
    </message>
    <message>
        <source>There is no sidecar, so nothing says what the weights should be.</source>
        <translation>サイドカーがないため、重みが正しいかを照合できません。</translation>
    </message>
    <message>
        <source>The run %1 is still going. Stop it first.</source>
        <translation>実行 %1 はまだ進行中です。先に停止してください。</translation>
    </message>
    <message>
        <source>The run %1 has no checkpoint at step %2.</source>
        <translation>実行 %1 にステップ %2 のチェックポイントはありません。</translation>
    </message>
    <message>
        <source>%1 is pinned. Unpin it first.</source>
        <translation>%1 はピン留めされています。先にピン留めを解除してください。</translation>
    </message>
    <message>
        <source>%1 holds the best weights, which a resume from %2 needs.</source>
        <translation>%1 には、%2 からの再開に必要な最良の重みが入っています。</translation>
    </message>
    <message>
        <source>The trash has no %1 of the run %2.</source>
        <translation>ごみ箱に実行 %2 の %1 はありません。</translation>
    </message>
    <message>
        <source>The run %1 has saved %2 again.</source>
        <translation>実行 %1 は %2 をすでに保存し直しています。</translation>
    </message>
    <message>
        <source>The run %1 is a %2 run, which trains no weights to start from.</source>
        <translation>実行 %1 は %2 の実行のため、開始に使える重みを学習しません。</translation>
    </message>
    <message>
        <source>This run has not been validated yet.</source>
        <translation>この実行はまだ検証されていません。</translation>
    </message>
    <message>
        <source>%1 does not fit the data.</source>
        <translation>%1 がデータと合いません。</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1（ステップ %2）</translation>
    </message>
    <message>
        <source>examples a second</source>
        <translation>サンプル数/秒</translation>
    </message>
    <message>
        <source>peak memory, MB</source>
        <translation>ピークメモリ（MB）</translation>
    </message>
    <message>
        <source>%1, best</source>
        <translation>%1（最良）</translation>
    </message>
    <message>
        <source>%1, last</source>
        <translation>%1（最終）</translation>
    </message>
    <message>
        <source>The log in %1 is gone.</source>
        <translation>%1 のログがなくなっています。</translation>
    </message>
    <message>
        <source>The name of %1 is not UTF-8. Rename it.</source>
        <translation>%1 の名前が UTF-8 ではありません。名前を変更してください。</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>取り込み中</translation>
    </message>
    <message>
        <source>A run&apos;s name cannot be empty.</source>
        <translation>実行の名前は空にできません。</translation>
    </message>
    <message>
        <source>%1 cannot be a tag: a tag has some text, and no comma.</source>
        <translation>%1 はタグにできません。タグは空にできず、カンマも使えません。</translation>
    </message>
    <message>
        <source>The program of a command job cannot launch runs, since all that it starts ends with it. Launch them from outside, or use lathe sweep.</source>
        <translation>command ジョブのプログラムからは実行を開始できません。プログラムが起動したものはすべて、その終了とともに終了するためです。外部から開始するか、lathe sweep を使ってください。</translation>
    </message>
    <message>
        <source>Checking the runs</source>
        <translation>実行をチェック中</translation>
    </message>
    <message>
        <source>With %1: %2</source>
        <translation>%1 の場合: %2</translation>
    </message>
    <message>
        <source>The run %1 is running already.</source>
        <translation>実行 %1 はすでに進行中です。</translation>
    </message>
    <message>
        <source>The run %1 is queued or running already. To change it, stop it first.</source>
        <translation>実行 %1 はすでに待機中または進行中です。変更するには、先に停止してください。</translation>
    </message>
    <message>
        <source>The run %1 has finished, so there is nothing to resume.</source>
        <translation>実行 %1 は完了しているため、再開できません。</translation>
    </message>
    <message>
        <source>The run may need %1, but only %2 is free at %3.</source>
        <translation>実行には %1 が必要になる可能性がありますが、%3 の空きは %2 だけです。</translation>
    </message>
    <message>
        <source>There is no run %1 in %2.</source>
        <translation>%2 に実行 %1 はありません。</translation>
    </message>
    <message>
        <source>The workspace %1 is not a folder.</source>
        <translation>ワークスペース %1 はフォルダーではありません。</translation>
    </message>
    <message>
        <source>Each side needs %1 values.</source>
        <translation>左右それぞれに %1 個の値が必要です。</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>空き待ち: %1</translation>
    </message>
    <message>
        <source>%1 gave no sign of life for %2 s, so it was ended.</source>
        <translation>%1 が %2 秒間応答しなかったため、終了させました。</translation>
    </message>
    <message>
        <source>The worker (rank %1)</source>
        <translation>ワーカー（ランク %1）</translation>
    </message>
    <message>
        <source>The worker&apos;s report</source>
        <translation>ワーカーの報告</translation>
    </message>
    <message>
        <source>%1 failed. %2</source>
        <translation>%1 でエラーが発生しました。%2</translation>
    </message>
    <message>
        <source>%1 left with status %2. Its log may say why.</source>
        <translation>%1 がステータス %2 で終了しました。原因はログで確認できる場合があります。</translation>
    </message>
    <message>
        <source>Another rank failed.</source>
        <translation>別のランクでエラーが発生しました。</translation>
    </message>
    <message>
        <source>No run has %1. Did you mean %2?</source>
        <translation>%1 を持つ実行はありません。%2 の誤りではありませんか？</translation>
    </message>
    <message>
        <source>%1 needs a field and a value, with no space, such as test.f1&gt;0.8. Put other text in double quotes.</source>
        <translation>%1 には、test.f1&gt;0.8 のようにフィールドと値をスペースなしで指定してください。それ以外のテキストは二重引用符で囲んでください。</translation>
    </message>
    <message>
        <source>%1 is not a date such as 2026, 2026-03 or 2026-03-01.</source>
        <translation>%1 は 2026、2026-03、2026-03-01 のような日付ではありません。</translation>
    </message>
    <message>
        <source>%1 is not a number, so %2 cannot be compared with it.</source>
        <translation>%1 は数値ではないため、%2 と比較できません。</translation>
    </message>
    <message>
        <source>This run has no checkpoint yet. It saves one at its first validation.</source>
        <translation>この実行にはまだチェックポイントがありません。最初の検証時に保存されます。</translation>
    </message>
    <message>
        <source>The supervisor %1 did not start.</source>
        <translation>スーパーバイザー %1 が起動しませんでした。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>待機中</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Running with %1</source>
        <translation>%1 で実行中</translation>
    </message>
    <message>
        <source>Waiting for its ranks to be launched</source>
        <translation>ランクの起動を待機中</translation>
    </message>
    <message>
        <source>Waiting, because the queue is paused</source>
        <translation>キューの一時停止により待機中</translation>
    </message>
    <message>
        <source>The run %1 is not waiting in the queue.</source>
        <translation>実行 %1 はキューで待機していません。</translation>
    </message>
    <message>
        <source>Its supervisor was killed, or the machine went down.</source>
        <translation>スーパーバイザーが強制終了されたか、マシンが停止しました。</translation>
    </message>
    <message>
        <source>%1 could be any of the runs %2. Give its id.</source>
        <translation>%1 に該当する実行が複数あります: %2。ID で指定してください。</translation>
    </message>
    <message>
        <source>There is no run %1. See lathe list.</source>
        <translation>実行 %1 はありません。lathe list で確認してください。</translation>
    </message>
    <message>
        <source>This %1 job has no ranks, so it is started without another launcher.</source>
        <translation>この %1 ジョブにはランクがないため、別のランチャーを使わずに開始します。</translation>
    </message>
    <message>
        <source>They were evaluated on different %1 rows: one has %2 and the other %3.</source>
        <translation>評価に使った %1 の行が異なります。一方は %2 行、もう一方は %3 行です。</translation>
    </message>
    <message>
        <source>They were evaluated on different %1 rows: each set other rows aside, as runs with different seeds do. Give both the same data.%2.</source>
        <translation>評価に使った %1 の行が異なります。シードが異なる場合などは、実行ごとに別の行を取り分けます。両方に同じ data.%2 を指定してください。</translation>
    </message>
    <message>
        <source>They were evaluated on different %1 rows: their labels differ.</source>
        <translation>評価に使った %1 の行が異なります。ラベルが一致しません。</translation>
    </message>
    <message>
        <source>Their %1 data has different hashes, and whether the rows are the same cannot be seen. %2</source>
        <translation>%1 データのハッシュが異なり、行が同じかどうかを確認できません。%2</translation>
    </message>
    <message>
        <source>They were evaluated on different %1 rows: the content of their files differs.</source>
        <translation>評価に使った %1 の行が異なります。ファイルの内容が一致しません。</translation>
    </message>
    <message>
        <source>%1 was imported, so it has no predictions for single rows.</source>
        <translation>%1 は取り込んだ実行のため、行ごとの予測がありません。</translation>
    </message>
    <message>
        <source>%1 has not finished, so it has no predictions yet.</source>
        <translation>%1 は完了していないため、まだ予測がありません。</translation>
    </message>
    <message>
        <source>%1 is a %2 run, which is not evaluated on labelled rows.</source>
        <translation>%1 は %2 の実行のため、ラベル付きの行では評価されません。</translation>
    </message>
    <message>
        <source>One is a %1 run and the other a %2 run.</source>
        <translation>一方は %1 の実行、もう一方は %2 の実行です。</translation>
    </message>
    <message>
        <source>%1 is better than %2.</source>
        <translation>%1 は %2 より優れています。</translation>
    </message>
    <message>
        <source>%1 is worse than %2.</source>
        <translation>%1 は %2 より劣っています。</translation>
    </message>
    <message>
        <source>Cannot tell whether %1 is better than %2: they get the same rows right.</source>
        <translation>%1 が %2 より優れているかは判定できません。正解した行が同じです。</translation>
    </message>
    <message>
        <source>Cannot tell whether %1 is better than %2: too few rows differ.</source>
        <translation>%1 が %2 より優れているかは判定できません。結果の異なる行が少なすぎます。</translation>
    </message>
    <message>
        <source>Cannot tell whether %1 is better than %2: a difference of this size could be the luck of the rows.</source>
        <translation>%1 が %2 より優れているかは判定できません。この程度の差は、行の選ばれ方による偶然でも生じます。</translation>
    </message>
    <message>
        <source>The rows&apos; text is missing. %1</source>
        <translation>行のテキストがありません。%1</translation>
    </message>
    <message>
        <source>There is no verdict. %1</source>
        <translation>判定できません。%1</translation>
    </message>
    <message>
        <source>Both runs chose their best step on these rows. A test split would be fairer.</source>
        <translation>どちらの実行も、これらの行で最良のステップを選んでいます。テスト分割を使うと、より公平になります。</translation>
    </message>
    <message>
        <source>This is about these two models. With other seeds, the same options could come out differently.</source>
        <translation>これはこの 2 つのモデルについての判定です。同じオプションでも、シードが違えば結果が変わることがあります。</translation>
    </message>
    <message>
        <source>%1 gave no answer. Run it in a terminal to see why.</source>
        <translation>%1 から応答がありません。ターミナルで実行して原因を確認してください。</translation>
    </message>
    <message>
        <source>The worker&apos;s answer</source>
        <translation>ワーカーの応答</translation>
    </message>
    <message>
        <source>train</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>検証</translation>
    </message>
    <message>
        <source>test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>content</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>files</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>marker</source>
        <translation>マーカー</translation>
    </message>
    <message>
        <source>scores</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>sidecar</source>
        <translation>サイドカー</translation>
    </message>
    <message>
        <source>template</source>
        <translation>テンプレート</translation>
    </message>
    <message>
        <source>tensors</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>threshold</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>トークン</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>ファイルまたはディレクトリがありません</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>アクセス権がありません</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>デバイスに空き容量がありません</translation>
    </message>
    <message>
        <source>Disk quota exceeded</source>
        <translation>ディスククォータを超えています</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>読み取り専用のファイルシステムです</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>ディレクトリではありません</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>comma-separated</source>
        <translation>カンマ区切り</translation>
    </message>
    <message>
        <source>tab-separated</source>
        <translation>タブ区切り</translation>
    </message>
    <message>
        <source>semicolon-separated</source>
        <translation>セミコロン区切り</translation>
    </message>
    <message>
        <source>bar-separated</source>
        <translation>縦棒区切り</translation>
    </message>
    <message>
        <source>space-separated</source>
        <translation>空白区切り</translation>
    </message>
    <message>
        <source>%1 holds more than %2 values, which is the most that Lathe reads of JSON.</source>
        <translation>%1 には %2 個を超える値があり、Lathe が読み込める JSON の上限を超えています。</translation>
    </message>
    <message>
        <source>%1 is larger than %2, which is the most that Lathe reads of such a file.</source>
        <translation>%1 は %2 より大きく、この種のファイルで Lathe が読み込める上限を超えています。</translation>
    </message>
    <message>
        <source>The command has {%1}, but there is no parameter of that name. Add it, or write {{%2}} to pass it on.</source>
        <translation>コマンドに {%1} がありますが、その名前のパラメーターがありません。追加するか、そのまま渡すには {{%2}} と書いてください。</translation>
    </message>
    <message>
        <source>The tokenizer in %1 marks a pair with the id %2, which the model has no embedding for.</source>
        <translation>%1 のトークナイザーはペアの区切りに ID %2 を使いますが、モデルにその埋め込みがありません。</translation>
    </message>
    <message>
        <source>The path %1 has more than %2 bytes.</source>
        <translation>パス %1 が %2 バイトを超えています。</translation>
    </message>
    <message>
        <source>A job names at most %1 files.</source>
        <translation>1 つのジョブで指定できるファイルは %1 個までです。</translation>
    </message>
    <message>
        <source>A command has at most %1 parameters.</source>
        <translation>コマンドのパラメーターは %1 個までです。</translation>
    </message>
    <message>
        <source>The log has more than %1 metrics. The curves lack the rest.</source>
        <translation>ログのメトリクスが %1 個を超えています。残りは曲線に含まれません。</translation>
    </message>
    <message>
        <source>The program</source>
        <translation>プログラム</translation>
    </message>
    <message>
        <source>%1 is damaged, so its spare copy is read. lathe resume puts it back.</source>
        <translation>%1 が破損しているため、予備のコピーを読み込んでいます。lathe resume で元に戻せます。</translation>
    </message>
    <message>
        <source>%1 was ended by signal %2 (%3).</source>
        <translation>%1 がシグナル %2（%3）で終了しました。</translation>
    </message>
    <message>
        <source>%1: %2 must be a whole number.</source>
        <translation>%1: %2 は整数にしてください。</translation>
    </message>
    <message>
        <source>the row has more than %1 cells</source>
        <translation>この行のセルが %1 個を超えています</translation>
    </message>
    <message>
        <source>%1 has no columns.</source>
        <translation>%1 に列がありません。</translation>
    </message>
    <message>
        <source>%1 has more than %2 columns, which is the most that a table may have.</source>
        <translation>%1 の列が、テーブルの上限の %2 個を超えています。</translation>
    </message>
    <message>
        <source>its header is larger than %1</source>
        <translation>ヘッダーが %1 より大きくなっています</translation>
    </message>
    <message>
        <source>%1 has more than %2 dimensions</source>
        <translation>%1 の次元数が %2 を超えています</translation>
    </message>
    <message>
        <source>its character map has a replacement of more than %1 bytes</source>
        <translation>文字マップに %1 バイトを超える置換文字列があります</translation>
    </message>
    <message>
        <source>its character map is damaged</source>
        <translation>文字マップが破損しています</translation>
    </message>
    <message>
        <source>The tokenizer makes %1 more than %2 times as long.</source>
        <translation>このトークナイザーは %1 を %2 倍を超える長さにします。</translation>
    </message>
    <message>
        <source>its %1 has more than %2 bytes</source>
        <translation>%1 が %2 バイトを超えています</translation>
    </message>
    <message>
        <source>it has more than %1 stages</source>
        <translation>処理段階が %1 個を超えています</translation>
    </message>
    <message>
        <source>its pair template has more than %1 tokens</source>
        <translation>ペアのテンプレートのトークンが %1 個を超えています</translation>
    </message>
    <message>
        <source>its unknown token is not in its vocabulary</source>
        <translation>未知語トークンが語彙にありません</translation>
    </message>
    <message>
        <source>%1 has the id %2, but ids are from 0 to %3</source>
        <translation>%1 の ID は %2 ですが、ID の範囲は 0 から %3 です</translation>
    </message>
    <message>
        <source>its piece %1 has more than %2 bytes</source>
        <translation>ピース %1 が %2 バイトを超えています</translation>
    </message>
    <message>
        <source>LibTorch cannot be loaded from %1, because that path has a colon or a semicolon. Set %2 to another folder.</source>
        <translation>パスにコロンかセミコロンが含まれるため、%1 から LibTorch を読み込めません。%2 に別のフォルダーを設定してください。</translation>
    </message>
    <message>
        <source>LATHE_TORCH_ROOT is %1, but it must be an absolute path.</source>
        <translation>LATHE_TORCH_ROOT は %1 ですが、絶対パスにする必要があります。</translation>
    </message>
    <message>
        <source>LATHE_TORCH_ROOT is %1, which does not hold the lib and include folders of LibTorch %2. Name a copy of that version, or unset it.</source>
        <translation>LATHE_TORCH_ROOT は %1 ですが、そこに LibTorch %2 の lib と include フォルダーがありません。そのバージョンのコピーを指定するか、設定を解除してください。</translation>
    </message>
    <message>
        <source>LibTorch %1 has not been fetched yet. Run lathe fetch, or launch a run that needs it.</source>
        <translation>LibTorch %1 はまだ取得されていません。lathe fetch を実行するか、LibTorch を使う実行を開始してください。</translation>
    </message>
    <message>
        <source>The fetch&apos;s report</source>
        <translation>取得処理の報告</translation>
    </message>
    <message>
        <source>Fetching LibTorch once (unpacking %1)</source>
        <translation>LibTorch を取得中（初回のみ。%1 を展開中）</translation>
    </message>
    <message>
        <source>LATHE_TORCH_INDEX failed, so the default index is used (downloading %1)</source>
        <translation>LATHE_TORCH_INDEX が使えないため、既定のインデックスを使います（%1 をダウンロード中）</translation>
    </message>
    <message>
        <source>Fetching LibTorch once (downloading %1)</source>
        <translation>LibTorch を取得中（初回のみ。%1 をダウンロード中）</translation>
    </message>
    <message>
        <source>LibTorch %1 is fetched with pip, but the python3 on PATH is missing or has neither pip nor venv. Install one, or set LATHE_TORCH_ROOT to a copy of that version.</source>
        <translation>LibTorch %1 の取得には pip を使いますが、PATH に python3 がないか、pip も venv もありません。どちらかをインストールするか、LATHE_TORCH_ROOT にそのバージョンのコピーを設定してください。</translation>
    </message>
    <message>
        <source>LibTorch %1 does not fit into %2, where %3 is free. With CUDA it needs 6 GB while it is fetched. Make room, or set XDG_CACHE_HOME to a folder on another disk.</source>
        <translation>LibTorch %1 が %2 に収まりません（空きは %3）。CUDA 版の取得中は 6 GB が必要です。空きを作るか、XDG_CACHE_HOME に別のディスクのフォルダーを設定してください。</translation>
    </message>
    <message>
        <source>LibTorch %1 cannot be fetched, because pip cannot reach its index. Check the network and pip&apos;s settings, or set LATHE_TORCH_ROOT to a copy of that version. The log is %2.</source>
        <translation>pip がインデックスに接続できないため、LibTorch %1 を取得できません。ネットワークと pip の設定を確認するか、LATHE_TORCH_ROOT にそのバージョンのコピーを設定してください。ログは %2 です。</translation>
    </message>
    <message>
        <source>LibTorch %1 cannot be fetched: %2. The log is %3.</source>
        <translation>LibTorch %1 を取得できません: %2。ログは %3 です。</translation>
    </message>
    <message>
        <source>The fetch of LibTorch %1 ended early. The log is %2.</source>
        <translation>LibTorch %1 の取得が途中で終了しました。ログは %2 です。</translation>
    </message>
    <message>
        <source>Waiting for another command, which is fetching LibTorch</source>
        <translation>LibTorch を取得中の別のコマンドを待っています</translation>
    </message>
    <message>
        <source>there is no LibTorch to ask</source>
        <translation>問い合わせる LibTorch がありません</translation>
    </message>
    <message>
        <source>Waiting for %1. The driver does not show %2</source>
        <translation>空き待ち: %1。ドライバーから %2 が見えません</translation>
    </message>
    <message>
        <source>Waiting for %1 with %2 free, which other programs hold. compute.gpu_memory sets that amount</source>
        <translation>空き待ち: %1（%2 の空きが必要ですが、ほかのプログラムが使用中です。この量は compute.gpu_memory で設定します）</translation>
    </message>
    <message>
        <source>%1 gave no answer. It said: %2</source>
        <translation>%1 から応答がありません。出力: %2</translation>
    </message>
    <message>
        <source>%1 was written to while it was being read.</source>
        <translation>%1 が読み込み中に書き換えられました。</translation>
    </message>
    <message>
        <source>the row is longer than %1</source>
        <translation>行が %1 を超えています</translation>
    </message>
    <message>
        <source>%1, row %2: it takes more than %3 of memory to decode, which is the limit for a file of this size.</source>
        <translation>%1 の行 %2: デコードに %3 を超えるメモリが必要です。これは、このサイズのファイルに対する上限です。</translation>
    </message>
    <message>
        <source>Cannot fetch %1: the proxy&apos;s address is not a URL.</source>
        <translation>%1 を取得できません: プロキシのアドレスが URL ではありません。</translation>
    </message>
    <message>
        <source>iconv knows no encoding called %1.</source>
        <translation>iconv に %1 という文字コードはありません。</translation>
    </message>
    <message>
        <source>bytes that are not %1</source>
        <translation>%1 として読めないバイトがあります</translation>
    </message>
    <message>
        <source>a zero byte, so this is not a text file in %1</source>
        <translation>ゼロバイトがあるため、%1 のテキストファイルではありません</translation>
    </message>
    <message>
        <source>Standard input cannot be read twice.</source>
        <translation>標準入力は 2 回読めません。</translation>
    </message>
    <message>
        <source>Standard input</source>
        <translation>標準入力</translation>
    </message>
    <message>
        <source>%1, line %2: the line is longer than %3.</source>
        <translation>%1 の %2 行目: 行が %3 を超えています。</translation>
    </message>
    <message>
        <source>%1 is too large to hold in memory: %2 of it would take more than %3, which is this process&apos;s memory limit. Use fewer rows or columns, or raise the limit.</source>
        <translation>%1 は大きすぎてメモリに収まりません。そのうち %2 で、このプロセスのメモリ上限である %3 を超えます。行や列を減らすか、上限を引き上げてください。</translation>
    </message>
    <message>
        <source>The column %1 of %2 is empty in %3 of %4. Set data.text to the one that holds the text.</source>
        <translation>%2 の列 %1 は、%4 のうち %3 で空です。テキストのある列を data.text に指定してください。</translation>
    </message>
    <message>
        <source>%1 line</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 lines</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 has a tab in %2 of %3. Set data.separator to tab if it is a table, or to none to take each line whole.</source>
        <translation>%1 は、%3 のうち %2 にタブがあります。表であれば data.separator を tab に、各行をそのまま使うなら none にしてください。</translation>
    </message>
    <message>
        <source>%1 has U+2581 (▁) in %2 of %3, which would be dropped, since sentencepiece gives it back as a space. If the text is tokenized, decode it first. Otherwise replace that character.</source>
        <translation>%1 は、%3 のうち %2 に U+2581（▁）があります。sentencepiece はこの文字を空白として復元するため、それらは除外されます。トークン化済みのテキストなら先にデコードし、そうでなければこの文字を置き換えてください。</translation>
    </message>
    <message>
        <source>%1 in column %2 is not a date. If the column holds categories, name it in data.categorical when training.</source>
        <translation>列 %2 の %1 は日付ではありません。カテゴリの列であれば、学習時に data.categorical に指定してください。</translation>
    </message>
    <message>
        <source>%1 in column %2 is not a time of day. If the column holds categories, name it in data.categorical when training.</source>
        <translation>列 %2 の %1 は時刻ではありません。カテゴリの列であれば、学習時に data.categorical に指定してください。</translation>
    </message>
    <message>
        <source>the time %1 is not a number, or a date such as 2031-04-30 17:05:00.</source>
        <translation>時刻 %1 は、数値でも 2031-04-30 17:05:00 のような日時でもありません。</translation>
    </message>
    <message>
        <source>%1 has infinite values, which count as the least or the most of training: %2.</source>
        <translation>%1 に無限大の値があり、学習データの最小値または最大値として扱います: %2。</translation>
    </message>
    <message>
        <source>the group, in column %1, is empty.</source>
        <translation>列 %1 のグループが空です。</translation>
    </message>
    <message>
        <source>Most values in column %1 of %2 are unknown to the model: %3 of %4, such as %5. Its categories are %6. Correct the values, or train with the column in data.ignore.</source>
        <translation>%2 の列 %1 は、大半の値がモデルにとって未知です（%4 のうち %3。例: %5）。この列のカテゴリは %6 です。値を修正するか、この列を data.ignore に指定して学習してください。</translation>
    </message>
    <message>
        <source>data.ignore has %1, which is no column of %2. The nearest is %3.</source>
        <translation>data.ignore の %1 は、%2 の列ではありません。最も近いのは %3 です。</translation>
    </message>
    <message>
        <source>In %1, rows with the same %2 share their label, so a model could learn it by heart. Set data.group to keep such rows in one split, or name the column in data.categorical if new data will have the same values.</source>
        <translation>%1 では %2 が同じ行はラベルも同じなので、モデルが丸暗記するおそれがあります。data.group を設定してそれらの行を同じ分割にまとめるか、新しいデータにも同じ値が現れるなら、この列を data.categorical に指定してください。</translation>
    </message>
    <message>
        <source>In %1, rows with the same %2 share their label, so a model could learn it by heart. Name the column in data.ignore, or fill in its empty cells and set data.group.</source>
        <translation>%1 では %2 が同じ行はラベルも同じなので、モデルが丸暗記するおそれがあります。この列を data.ignore に指定するか、空のセルを埋めて data.group を設定してください。</translation>
    </message>
    <message>
        <source>The last column of %1, %2, looks like measurements or ids, so the label may be another: %3. Set data.label.</source>
        <translation>%1 の最後の列 %2 は測定値か ID のようなので、ラベルは別の列かもしれません: %3。data.label を設定してください。</translation>
    </message>
    <message>
        <source>No column of %1 is called label, and these could be the label: %2. Set data.label.</source>
        <translation>%1 に label という列がなく、次の列がラベルの候補です: %2。data.label を設定してください。</translation>
    </message>
    <message>
        <source>%1: the label %2 may be a class, or mean that the row has none. Set data.missing_labels.</source>
        <translation>%1: ラベル %2 は、クラスの 1 つとも、ラベルなしとも読めます。data.missing_labels を設定してください。</translation>
    </message>
    <message>
        <source>Skipped %1 of %2 without a label.</source>
        <translation>%2 のうち、ラベルのない %1 を飛ばしました。</translation>
    </message>
    <message>
        <source>Cannot tell which column of %1 is the label. These hold 1 and 0, or yes and no: %2. Set data.label.</source>
        <translation>%1 のどの列がラベルか判断できません。1 と 0、または yes と no を持つ列は %2 です。data.label を設定してください。</translation>
    </message>
    <message>
        <source>%1 holds numbers, not text. If they are ids, name the tables that they point into as data.left_table and data.right_table. To compare the numbers, set data.left.</source>
        <translation>%1 にあるのはテキストではなく数値です。ID であれば、参照先の表を data.left_table と data.right_table に指定してください。数値を比較するには data.left を設定してください。</translation>
    </message>
    <message>
        <source>%1 and %2 have no columns to compare besides their ids. Set data.left and data.right.</source>
        <translation>%1 と %2 には、ID 以外に比較できる列がありません。data.left と data.right を設定してください。</translation>
    </message>
    <message>
        <source>Cannot tell whether %1 of %2 and %3 of %4 are the same fields. Set data.right.</source>
        <translation>%2 の %1 と %4 の %3 が同じフィールドかどうか判断できません。data.right を設定してください。</translation>
    </message>
    <message>
        <source>In %1, %2 is the same on both sides exactly when the label is 1. If it is a cluster id, which new pairs will not have, leave it out of data.left.</source>
        <translation>%1 では、ラベルが 1 のときに限って %2 が左右で一致します。新しいペアにはないクラスター ID であれば、data.left から外してください。</translation>
    </message>
    <message>
        <source>The column %1 of %2 looks like an id, so the records leave it and its partner out.</source>
        <translation>%2 の列 %1 は ID のようなので、対になる列とともにレコードから除きます。</translation>
    </message>
    <message>
        <source>The model was trained on %1, but the records of %2 have %3. Set %4 to say which column is which field.</source>
        <translation>モデルは %1 で学習されていますが、%2 のレコードにあるのは %3 です。%4 を設定して、列とフィールドの対応を示してください。</translation>
    </message>
    <message>
        <source>The model was trained on one text for each side, but the records of %1 have %2. Set data.left to the columns to compare.</source>
        <translation>モデルは左右 1 つずつのテキストで学習されていますが、%1 のレコードには %2 があります。比較する列を data.left に指定してください。</translation>
    </message>
    <message>
        <source>The label column of %1 is also an id column. Set data.label to the right column.</source>
        <translation>%1 のラベル列は ID 列でもあります。正しい列を data.label に指定してください。</translation>
    </message>
    <message>
        <source>Several columns of %1 have the ids of the pairs. Set %2 to its id column.</source>
        <translation>%1 には、ペアの ID を持つ列が複数あります。ID 列を %2 に指定してください。</translation>
    </message>
    <message>
        <source>%1 is the column %2, which is the label, the group or the time already.</source>
        <translation>%1 は列 %2 ですが、この列はすでにラベル、グループ、時刻のいずれかです。</translation>
    </message>
    <message>
        <source>No column of %1 is called label or looks like classes. Set data.label.</source>
        <translation>%1 には、label という列も、クラスらしい列もありません。data.label を設定してください。</translation>
    </message>
    <message>
        <source>The column %1 of %2 is free text, and a classifier reads only numbers, dates and categories.</source>
        <translation>%2 の列 %1 は自由記述のテキストですが、分類器が読めるのは数値、日付、カテゴリだけです。</translation>
    </message>
    <message>
        <source>The column %1 of %2 has both numbers and text. If the words stand for missing values, empty those cells; if all are names, set data.categorical.</source>
        <translation>%2 の列 %1 には数値とテキストの両方があります。テキストが欠損値を表すならそのセルを空にし、すべてが名前なら data.categorical を設定してください。</translation>
    </message>
    <message>
        <source>In %1, %2 may be a key or a measurement: it numbers the rows, or rises with their order. From a key, a model would learn that order and not the data. Set data.select to the inputs, or name the key in data.ignore.</source>
        <translation>%1 の %2 は、キーとも測定値とも読めます（行の連番か、行の順に増える値です）。キーであれば、モデルはデータではなく行の順序を学習してしまいます。入力を data.select に指定するか、キーを data.ignore に指定してください。</translation>
    </message>
    <message>
        <source>In %1, rows with the same %2 share their label. They stay in one split, and the column is no input, unless data.select names it.</source>
        <translation>%1 では %2 が同じ行はラベルも同じです。それらの行は同じ分割にまとめ、data.select に指定しない限り、この列は入力にしません。</translation>
    </message>
    <message>
        <source>%1 has no column of numbers or categories to learn from (read as %2). Ids, and text that hardly repeats, are neither.</source>
        <translation>%1 には、学習に使える数値やカテゴリの列がありません（%2 として読み込み）。ID や、ほとんど繰り返しのないテキストは、どちらにも当たりません。</translation>
    </message>
    <message>
        <source>%1 can be read in two ways, and the column&apos;s other numbers contradict data.decimal.</source>
        <translation>%1 は 2 通りに読めますが、この列のほかの数値は data.decimal と矛盾します。</translation>
    </message>
    <message>
        <source>%1 has another decimal mark than the column&apos;s other numbers. Correct it, or set data.decimal.</source>
        <translation>%1 の小数点記号は、この列のほかの数値と異なります。修正するか、data.decimal を設定してください。</translation>
    </message>
    <message>
        <source>%1 can be read in two ways, and the column&apos;s other dates contradict data.date_order.</source>
        <translation>%1 は 2 通りに読めますが、この列のほかの日付は data.date_order と矛盾します。</translation>
    </message>
    <message>
        <source>%1 has day and month in another order than the column&apos;s other dates. Correct it, or set data.date_order.</source>
        <translation>%1 は、日と月の順序がこの列のほかの日付と異なります。修正するか、data.date_order を設定してください。</translation>
    </message>
    <message>
        <source>%1 is %2 with a decimal point and %3 with a decimal comma, and no other number settles it. Set data.decimal.</source>
        <translation>%1 は、小数点がピリオドなら %2、カンマなら %3 で、ほかの数値からも決まりません。data.decimal を設定してください。</translation>
    </message>
    <message>
        <source>%1 may have its day or its month first, and no other date settles it. Set data.date_order.</source>
        <translation>%1 は日が先とも月が先とも読め、ほかの日付からも決まりません。data.date_order を設定してください。</translation>
    </message>
    <message>
        <source>%1 is in %2, but the training file&apos;s amounts are in %3. Convert them.</source>
        <translation>%1 は %2 ですが、学習ファイルの金額は %3 です。換算してください。</translation>
    </message>
    <message>
        <source>%1 is in %2, but the amounts above it are in %3. Convert them to one currency, or name the column in data.ignore when training.</source>
        <translation>%1 は %2 ですが、それより上の金額は %3 です。1 つの通貨に換算するか、学習時にこの列を data.ignore に指定してください。</translation>
    </message>
    <message>
        <source>%1 is damaged: it does not match its hash.</source>
        <translation>%1 は壊れています。ハッシュと一致しません。</translation>
    </message>
    <message>
        <source>It is not certain which columns of %1 hold the sentences. It starts with %2. Set data.columns, in the order of the languages.</source>
        <translation>%1 のどの列に文があるか確定できません。先頭は %2 です。言語の順に data.columns を設定してください。</translation>
    </message>
    <message>
        <source>data.columns names a column of %1 twice, so its sentences would be paired with themselves.</source>
        <translation>data.columns に %1 の同じ列が 2 回あるため、文が自分自身とペアになってしまいます。</translation>
    </message>
    <message>
        <source>%1 has %2 of text, but %3 are needed (read as %4). Numbers and labels are not translations.</source>
        <translation>%1 のテキストは %2 ですが、%3 必要です（%4 として読み込み）。数値やラベルは対訳ではありません。</translation>
    </message>
    <message>
        <source>The first row of %1, %2, could be a header or a translation. Set data.header.</source>
        <translation>%1 の最初の行 %2 は、ヘッダーとも対訳とも読めます。data.header を設定してください。</translation>
    </message>
    <message>
        <source>%1 pairs %2 with only %3, such as %4. Those are labels, not translations.</source>
        <translation>%1 では、%2 の相手が %3 しかありません（例: %4）。これは対訳ではなくラベルです。</translation>
    </message>
    <message>
        <source>%1 lacks a sentence or its translation in %2 of %3. Set data.columns if the sentences are in other columns, or remove those rows.</source>
        <translation>%1 は、%3 のうち %2 で文かその訳がありません。文がほかの列にあるなら data.columns を設定し、そうでなければそれらの行を削除してください。</translation>
    </message>
    <message>
        <source>Nothing records which rows the model in %1 was trained on, so those that are set aside could be among them. Start from its run&apos;s own folder, give the splits as files, or set training.unseen_data if it has seen none of this data.</source>
        <translation>%1 のモデルがどの行で学習されたかの記録がないため、取り分ける行に学習済みの行が混じるおそれがあります。その実行自身のフォルダーから開始するか、分割をファイルで指定するか、モデルがこのデータをまったく見ていないなら training.unseen_data を設定してください。</translation>
    </message>
    <message>
        <source>The starting weights were trained on too many rows of %1 to leave any for %2. Give that a file of its own.</source>
        <translation>開始時の重みは %1 の多くの行で学習済みのため、%2 に使える行が残りません。専用のファイルを指定してください。</translation>
    </message>
    <message>
        <source>%1 has %2 with the time of another, so they seem to come from several sources. Set data.group to the column that tells those apart.</source>
        <translation>%1 には、ほかの行と時刻が同じ行が %2 あり、複数の発生源のデータのようです。それらを区別する列を data.group に指定してください。</translation>
    </message>
    <message>
        <source>The class, as a number or text. By default the column called label, else the last if no other could be.</source>
        <translation>クラスを表す数値またはテキストです。既定では label という列、なければ、ほかに候補がない場合に限り最後の列です。</translation>
    </message>
    <message>
        <source>Case of labels</source>
        <translation>ラベルの大文字と小文字</translation>
    </message>
    <message>
        <source>Whether labels that differ only in case are one class. auto ignores case, but asks about single letters.</source>
        <translation>大文字と小文字だけが違うラベルを同じクラスとするかどうかです。auto は区別しませんが、1 文字のラベルでは確認します。</translation>
    </message>
    <message>
        <source>Missing labels</source>
        <translation>欠損ラベル</translation>
    </message>
    <message>
        <source>Whether a label such as NA is a class, or its row is skipped. auto asks.</source>
        <translation>NA などのラベルをクラスとするか、その行を飛ばすかです。auto では確認します。</translation>
    </message>
    <message>
        <source>%1: the labels %2 differ only in case, and may be one class or two letters. Set data.label_case.</source>
        <translation>%1: ラベル %2 は大文字と小文字だけが異なり、1 つのクラスとも 2 つの文字とも読めます。data.label_case を設定してください。</translation>
    </message>
    <message>
        <source>%1, and nor are those of most rows of %2. The classes are %3.</source>
        <translation>%1。%2 の大半の行も同様です。クラスは %3 です。</translation>
    </message>
    <message>
        <source>%1 has too few different windows to set some aside for %2, with a gap, and keep every class in training. Add rows, or give data.%3.</source>
        <translation>%1 は異なるウィンドウが少なすぎるため、間隔を空けて %2 用に取り分けると、学習にすべてのクラスが残りません。行を追加するか、data.%3 を指定してください。</translation>
    </message>
    <message>
        <source>%1 has too few rows with different inputs to set some aside for %2 and keep every class in training. Add some, or give data.%3.</source>
        <translation>%1 は入力の異なる行が少なすぎるため、%2 用に取り分けると、学習にすべてのクラスが残りません。行を追加するか、data.%3 を指定してください。</translation>
    </message>
    <message>
        <source>The %1 split is cut by time. Leaving out %2 keeps it apart from training.</source>
        <translation>%1 の分割は時刻で区切ります。学習データと離すため、%2 を除外します。</translation>
    </message>
    <message>
        <source>The %1 split leaves out %2 of its groups, whose inputs training has too.</source>
        <translation>%1 の分割では、そのグループのうち、学習データと入力が同じ %2 を除外します。</translation>
    </message>
    <message>
        <source>The command has no {%1}, so every run of the sweep would be the same. Put it into the command, or vary something else.</source>
        <translation>コマンドに {%1} がないため、スイープの実行がすべて同じになります。コマンドに追加するか、別の項目を変化させてください。</translation>
    </message>
    <message>
        <source>%1 holds a secret of the run %2, which is gone or which only its owner can read. Give %3 again, with the real value.</source>
        <translation>%1 には実行 %2 のシークレットがありますが、その実行は削除されたか、所有者しか読めません。%3 に実際の値をもう一度指定してください。</translation>
    </message>
    <message>
        <source>%1 has ***, which only masks a secret. Give the real value.</source>
        <translation>%1 の *** は、シークレットを伏せた表示にすぎません。実際の値を指定してください。</translation>
    </message>
    <message>
        <source>No pair of %1 is labelled %2. Training needs matches, labelled 1, and pairs that do not match, labelled 0.</source>
        <translation>%1 には、ラベルが %2 のペアがありません。学習には、一致するペア（ラベル 1）と一致しないペア（ラベル 0）の両方が必要です。</translation>
    </message>
    <message>
        <source>The model&apos;s config.json has several dropout rates. That of the hidden states, %1, is used throughout.</source>
        <translation>モデルの config.json には複数のドロップアウト率があります。隠れ状態の値 %1 を全体に使います。</translation>
    </message>
    <message>
        <source>In the hidden states, attention and head. By default the model&apos;s own.</source>
        <translation>隠れ状態、アテンション、ヘッドに適用します。既定はモデル自身の値です。</translation>
    </message>
    <message>
        <source>%1, %2: the text has an unknown token, and this model of format version 1 averaged such tokens in, which makes unrelated texts alike. Set model.unknown_tokens to skip to leave them out, or to average to match vectors that it gave before.</source>
        <translation>%1 の %2: テキストに未知トークンがあります。形式バージョン 1 のこのモデルは未知トークンも平均に含めていたため、無関係なテキストが似てしまいます。除外するには model.unknown_tokens を skip に、以前のベクトルに合わせるには average にしてください。</translation>
    </message>
    <message>
        <source>The text is in the column %1.</source>
        <translation>テキストは列 %1 にあります。</translation>
    </message>
    <message>
        <source>Only %1 of the %2 of %3 fit into windows of %4, of one group and without a pause. Train with a smaller data.window or a larger data.max_gap.</source>
        <translation>%3 の %2 のうち、同じグループで途切れのない %4 のウィンドウに収まるのは %1 だけです。data.window を小さくするか、data.max_gap を大きくして学習してください。</translation>
    </message>
    <message>
        <source>The training files have too few different sentences to set two aside for validation. Raise data.validation_fraction, or give data.validation.</source>
        <translation>学習ファイルは異なる文が少なすぎるため、検証用に 2 文を取り分けられません。data.validation_fraction を増やすか、data.validation を指定してください。</translation>
    </message>
    <message>
        <source>%1 has the language %2, but the training files have %3. Set data.languages, or the file&apos;s own languages.</source>
        <translation>%1 の言語は %2 ですが、学習ファイルの言語は %3 です。data.languages か、そのファイル自身の languages を設定してください。</translation>
    </message>
    <message>
        <source>%1 has only one sentence for a pair of languages, so finding it could not fail. Give it more.</source>
        <translation>%1 には、ある言語の組の文が 1 つしかなく、検索が必ず成功してしまいます。文を増やしてください。</translation>
    </message>
    <message>
        <source>%1 of the %2 training pairs share a sentence with validation or test, and would be left out. Set data.drop_shared to false to train on them. The result then also gives the scores without the overlap.</source>
        <translation>学習ペア %2 件のうち %1 件は、検証またはテストと同じ文を含むため除外されます。それらも学習するには、data.drop_shared を false にしてください。結果には、重複を除いたスコアも示します。</translation>
    </message>
    <message>
        <source>The training files repeat their sentences so often that %1 of %2 would be left out to keep the splits apart. Lower data.validation_fraction, or give data.validation.</source>
        <translation>学習ファイルは同じ文の繰り返しが多く、分割どうしを離すには %2 のうち %1 を除外することになります。data.validation_fraction を減らすか、data.validation を指定してください。</translation>
    </message>
    <message>
        <source>%1 has %2 with a sentence that the model is trained on. The result also gives the scores without them.</source>
        <translation>%1 には、モデルが学習する文を含むものが %2 あります。結果には、それらを除いたスコアも示します。</translation>
    </message>
    <message>
        <source>Those with the sentences; the first is paired with each other one. By default those named after languages, or the only ones with text.</source>
        <translation>文のある列です。最初の列をほかの各列とペアにします。既定では言語名の付いた列、またはテキストのある列です。</translation>
    </message>
    <message>
        <source>In %1% of the training pairs, the tokenizer knows nothing of a sentence. Choose one for these languages, or leave model.tokenizer out to train one.</source>
        <translation>学習ペアの %1% で、トークナイザーが文のどの部分も知りません。これらの言語に合うものを選ぶか、model.tokenizer を省いて学習させてください。</translation>
    </message>
    <message>
        <source>Leaves out training pairs with a sentence of a validation or test file, whatever its case and punctuation. A validation split that Lathe draws never shares one.</source>
        <translation>大文字・小文字や句読点を問わず、検証ファイルやテストファイルと同じ文を含む学習ペアを除外します。Lathe が取り分ける検証データは、学習と文を共有しません。</translation>
    </message>
    <message>
        <source>A file&apos;s own setting is written %1.NAME.KEY, but %2 is not that. The names are: %3.</source>
        <translation>ファイルごとの設定は %1.NAME.KEY と書きますが、%2 はその形ではありません。名前は %3 です。</translation>
    </message>
    <message>
        <source>To change the path of %1, set all of %2.</source>
        <translation>%1 のパスを変更するには、%2 全体を設定してください。</translation>
    </message>
    <message>
        <source>The model cannot read %1: in %2 of the records, most tokens are unknown to its tokenizer. Set model.source to a model that knows their script.</source>
        <translation>モデルは %1 を読めません。レコードの %2 で、大半のトークンがトークナイザーにとって未知です。その文字を扱えるモデルを model.source に指定してください。</translation>
    </message>
    <message>
        <source>Cut to %1, many pairs of %2 lose all that their two records differ in. Raise model.max_length, take a model that reads more, or give the part that differs a column of its own.</source>
        <translation>%1 に切り詰めると、%2 の多くのペアで 2 つのレコードの違いがすべて失われます。model.max_length を増やすか、より長く読めるモデルを選ぶか、違いのある部分を別の列にしてください。</translation>
    </message>
    <message>
        <source>%1 has %2, and in %3 of them one record is empty. Set data.left and data.right to the columns with the text, or remove those rows.</source>
        <translation>%1 には %2 があり、うち %3 件で片方のレコードが空です。テキストのある列を data.left と data.right に指定するか、それらの行を削除してください。</translation>
    </message>
    <message>
        <source>1 for a match and 0 otherwise. By default the column called label, else the only one that holds such values.</source>
        <translation>一致なら 1、そうでなければ 0 です。既定では label という列、なければそのような値を持つ唯一の列です。</translation>
    </message>
    <message>
        <source>The tables&apos; own id column. By default the one called id, else the one that has the pairs&apos; ids.</source>
        <translation>表自身の ID 列です。既定では id という列、なければペアの ID を持つ列です。</translation>
    </message>
    <message>
        <source>Left table&apos;s id column</source>
        <translation>左の表の ID 列</translation>
    </message>
    <message>
        <source>In place of data.table_id, when the two tables differ.</source>
        <translation>2 つの表で ID 列が異なるとき、data.table_id の代わりに使います。</translation>
    </message>
    <message>
        <source>Right table&apos;s id column</source>
        <translation>右の表の ID 列</translation>
    </message>
    <message>
        <source>%1 has no effect with this kind of model. Remove it.</source>
        <translation>%1 は、この種類のモデルでは効果がありません。削除してください。</translation>
    </message>
    <message>
        <source>Unknown tokens</source>
        <translation>未知トークン</translation>
    </message>
    <message>
        <source>For learned merges. skip leaves them out of the mean. auto does too, but asks when a model of format version 1, which averaged them in, meets one.</source>
        <translation>学習したマージ用です。skip は平均から除外します。auto も同様ですが、未知トークンを平均に含めていた形式バージョン 1 のモデルでは、見つかったときに確認します。</translation>
    </message>
    <message>
        <source>Unseen data</source>
        <translation>未学習のデータ</translation>
    </message>
    <message>
        <source>Row names</source>
        <translation>行名</translation>
    </message>
    <message>
        <source>Where the header is one name short: whether the first column holds row names.</source>
        <translation>ヘッダーの名前が 1 つ足りないとき、最初の列が行名かどうかです。</translation>
    </message>
    <message>
        <source>Date order</source>
        <translation>日付の順序</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>シート</translation>
    </message>
    <message>
        <source>File inside</source>
        <translation>中のファイル</translation>
    </message>
    <message>
        <source>The file to read in a zip or a folder. A star stands for any text.</source>
        <translation>zip やフォルダーの中で読むファイルです。* は任意の文字列を表します。</translation>
    </message>
    <message>
        <source>%1 has %2 without a step, which the curves lack.</source>
        <translation>%1 にはステップのない %2 があり、曲線には含まれません。</translation>
    </message>
    <message>
        <source>The run %1 is unreadable: this user has no permission to read %2.</source>
        <translation>実行 %1 を読めません。このユーザーには %2 の読み取り権限がありません。</translation>
    </message>
    <message>
        <source>This run cannot go on, because a secret in its command or its parameters changed. Put that back, or start a new run.</source>
        <translation>コマンドまたはパラメーターのシークレットが変わったため、この実行は続けられません。元に戻すか、新しい実行を開始してください。</translation>
    </message>
    <message>
        <source>It has the same vocabulary, but gives other ids for %1.</source>
        <translation>語彙は同じですが、%1 に対して異なる ID を返します。</translation>
    </message>
    <message>
        <source>Parquet and compressed files cannot be read, because Arrow does not load: %1.</source>
        <translation>Arrow を読み込めないため、Parquet と圧縮ファイルを読めません: %1。</translation>
    </message>
    <message>
        <source>%1 needs more than %2 of memory to unpack, which is the limit. Unpack it first.</source>
        <translation>%1 の展開には、上限の %2 を超えるメモリが必要です。先に展開してください。</translation>
    </message>
    <message>
        <source>xz cannot unpack it</source>
        <translation>xz で展開できません</translation>
    </message>
    <message>
        <source>the compressed data ends too early</source>
        <translation>圧縮データが途中で終わっています</translation>
    </message>
    <message>
        <source>%1 unpacks to more than %2 and more than %3 times its size, which is the limit. If that is right, unpack it first.</source>
        <translation>%1 は、展開すると %2 を超え、かつ上限である元のサイズの %3 倍を超えます。それで正しければ、先に展開してください。</translation>
    </message>
    <message>
        <source>%1 has cells of more than %2 and more than %3 times its size, which is the limit. If that is right, save it as CSV.</source>
        <translation>%1 のセルは合計で %2 を超え、かつ上限であるファイルサイズの %3 倍を超えます。それで正しければ、CSV で保存してください。</translation>
    </message>
    <message>
        <source>this is not an array of objects, with one object for each row and commas between them</source>
        <translation>1 行につき 1 つのオブジェクトをカンマで区切った配列ではありません</translation>
    </message>
    <message>
        <source>the array is never closed, so the file is cut short</source>
        <translation>配列が閉じていないため、ファイルが途中で切れています</translation>
    </message>
    <message>
        <source>the object is never closed, so the file is cut short</source>
        <translation>オブジェクトが閉じていないため、ファイルが途中で切れています</translation>
    </message>
    <message>
        <source>%1 key</source>
        <translation>%1 個のキー</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 個のキー</translation>
    </message>
    <message>
        <source>%1 has %2 and %3, most of which each row lacks. The limit is %4 cells, or %5 for each value.</source>
        <translation>%1 には %2 と %3 があり、各行にはその大半がありません。上限は %4 セル、または値 1 つにつき %5 セルです。</translation>
    </message>
    <message>
        <source>%1 is one JSON object that holds others. Save an array with an object for each row, as pandas does with to_json(orient=&apos;records&apos;).</source>
        <translation>%1 は、ほかのオブジェクトを含む 1 つの JSON オブジェクトです。pandas の to_json(orient=&apos;records&apos;) のように、1 行につき 1 つのオブジェクトを持つ配列で保存してください。</translation>
    </message>
    <message>
        <source>%1 makes a table with the separator %2, and also with %3. Set data.separator.</source>
        <translation>%1 は、区切り文字が %2 でも %3 でも表になります。data.separator を設定してください。</translation>
    </message>
    <message>
        <source>%1 has more than %2 rows, which is the most that a sheet may have.</source>
        <translation>%1 は、シートの上限である %2 行を超えています。</translation>
    </message>
    <message>
        <source>%1 holds no file with rows.</source>
        <translation>%1 には、行のあるファイルがありません。</translation>
    </message>
    <message>
        <source>%1 holds no file called %2. Set data.member to one that it holds.</source>
        <translation>%1 に %2 というファイルはありません。中にあるファイルを data.member に指定してください。</translation>
    </message>
    <message>
        <source>%1 holds %2, which may be different tables. Set data.member to the one to read.</source>
        <translation>%1 には %2 があり、別々の表かもしれません。読むものを data.member に指定してください。</translation>
    </message>
    <message>
        <source>%1 has more than %2 parts, which is the most that a table may have. Save it in fewer.</source>
        <translation>%1 は、表の上限である %2 個のパートを超えています。より少ないファイルで保存してください。</translation>
    </message>
    <message>
        <source>%1 has the columns %2 (read as %3), but %4 has %5, so they are not parts of one table. Name one file instead.</source>
        <translation>%1 の列は %2（%3 として読み込み）ですが、%4 の列は %5 なので、1 つの表のパートではありません。ファイルを 1 つ指定してください。</translation>
    </message>
    <message>
        <source>%1 is a tar archive. Unpack it, and name the file inside.</source>
        <translation>%1 は tar アーカイブです。展開して、中のファイルを指定してください。</translation>
    </message>
    <message>
        <source>%1 has no %2, only %3.</source>
        <translation>%1 に %2 はありません。あるのは %3 です。</translation>
    </message>
    <message>
        <source>%1 is a zip inside a zip. Unzip the outer one.</source>
        <translation>%1 は zip の中の zip です。外側の zip を展開してください。</translation>
    </message>
    <message>
        <source>%1 is compressed twice. Unpack it once.</source>
        <translation>%1 は二重に圧縮されています。1 回展開してください。</translation>
    </message>
    <message>
        <source>the formula in column %1 has no stored value. Open the workbook in a spreadsheet, and save it</source>
        <translation>列 %1 の数式に計算結果が保存されていません。表計算ソフトでブックを開き、保存してください</translation>
    </message>
    <message>
        <source>%1. Set data.encoding to the encoding that the file was saved in.</source>
        <translation>%1。ファイルを保存したときの文字コードを data.encoding に指定してください。</translation>
    </message>
    <message>
        <source>data.encoding is %1, which iconv does not know. The command iconv --list names all that it does.</source>
        <translation>data.encoding の %1 は iconv にありません。使える名前は iconv --list コマンドで確認できます。</translation>
    </message>
    <message>
        <source>JSON array</source>
        <translation>JSON 配列</translation>
    </message>
    <message>
        <source>sheet %1</source>
        <translation>シート %1</translation>
    </message>
    <message>
        <source>header in row %1</source>
        <translation>ヘッダーは %1 行目</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files, which is the most that Lathe looks through for a table.</source>
        <translation>%1 には %2 個を超えるファイルがあり、Lathe が表を探す上限を超えています。</translation>
    </message>
    <message>
        <source>%1 is a Delta table, which keeps deleted rows in its files. Save its current version as Parquet.</source>
        <translation>%1 は Delta テーブルで、削除済みの行もファイルに残っています。現在のバージョンを Parquet で保存してください。</translation>
    </message>
    <message>
        <source>%1 has no sheet %2. Set data.sheet to one of %3.</source>
        <translation>%1 にシート %2 はありません。%3 のいずれかを data.sheet に指定してください。</translation>
    </message>
    <message>
        <source>%1 has data in the sheets %2. Set data.sheet to the one to read.</source>
        <translation>%1 は、シート %2 にデータがあります。読むシートを data.sheet に指定してください。</translation>
    </message>
    <message>
        <source>%1, row %2: %3.</source>
        <translation>%1 の行 %2: %3。</translation>
    </message>
    <message>
        <source>%1, row %2: column %3 has a value, but is outside the table.</source>
        <translation>%1 の行 %2: 列 %3 に値がありますが、表の外です。</translation>
    </message>
    <message>
        <source>column %1 has a value, but is outside the table</source>
        <translation>列 %1 に値がありますが、表の外です</translation>
    </message>
    <message>
        <source>%1 has more than %2 sheets, which is the most that a workbook may have.</source>
        <translation>%1 は、ブックの上限である %2 シートを超えています。</translation>
    </message>
    <message>
        <source>it lacks %1</source>
        <translation>%1 がありません</translation>
    </message>
    <message>
        <source>%1 has more than %2 of different texts, which is the limit. Save it as CSV.</source>
        <translation>%1 は、異なるテキストの合計が上限の %2 を超えています。CSV で保存してください。</translation>
    </message>
    <message>
        <source>a cell names a text that is not there</source>
        <translation>存在しないテキストを参照するセルがあります</translation>
    </message>
    <message>
        <source>%1 is an Office document, but not an .xlsx workbook. Save it as one.</source>
        <translation>%1 は Office 文書ですが、.xlsx のブックではありません。.xlsx で保存してください。</translation>
    </message>
    <message>
        <source>it declares a document type, as no workbook does</source>
        <translation>ブックにはないはずの文書型宣言があります</translation>
    </message>
    <message>
        <source>%1 has a cell of more than %2, which is the most that a row may have.</source>
        <translation>%1 には、行の上限である %2 を超えるセルがあります。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2. Unzip it first.</source>
        <translation>%1 を読めません: %2。先に展開してください。</translation>
    </message>
    <message>
        <source>it is larger than the zip&apos;s directory says</source>
        <translation>zip のディレクトリに記録されたサイズを超えています</translation>
    </message>
    <message>
        <source>it holds %1 twice</source>
        <translation>%1 が 2 つ入っています</translation>
    </message>
    <message>
        <source>%1 is %2, which is not a probability</source>
        <translation>%1 は %2 で、確率ではありません</translation>
    </message>
    <message>
        <source>Waiting for a busy server</source>
        <translation>混雑しているサーバーを待機中</translation>
    </message>
    <message>
        <source>The hub refused the token for %1 (it answered 401). Check the name, and that HF_TOKEN or the saved login has not expired.</source>
        <translation>Hub が %1 に対するトークンを拒否しました（401）。名前と、HF_TOKEN または保存済みのログインの有効期限を確認してください。</translation>
    </message>
    <message>
        <source>%1 has no config.json, so it holds no model.</source>
        <translation>%1 には config.json がないため、モデルがありません。</translation>
    </message>
    <message>
        <source>%1 The cache lacks %2.</source>
        <translation>%1 キャッシュに %2 がありません。</translation>
    </message>
    <message>
        <source>its settings have %1 where a token must be</source>
        <translation>設定で、トークンがあるべき場所に %1 があります</translation>
    </message>
    <message>
        <source>its settings have %1 where a token id must be</source>
        <translation>設定で、トークン ID があるべき場所に %1 があります</translation>
    </message>
    <message>
        <source>its settings leave it without a %1</source>
        <translation>この設定では %1 がなくなります</translation>
    </message>
    <message>
        <source>its setting &apos;extra_ids&apos; must be a whole number up to %1</source>
        <translation>設定 &apos;extra_ids&apos; は %1 以下の整数である必要があります</translation>
    </message>
    <message>
        <source>its tokenizer_class is %1, which Lathe does not have, and another class would give other ids</source>
        <translation>tokenizer_class の %1 は Lathe になく、ほかのクラスでは ID が変わってしまいます</translation>
    </message>
    <message>
        <source>its tokenizer_class is %1, for which Lathe needs a tokenizer.json. Transformers&apos; save_pretrained writes one</source>
        <translation>tokenizer_class が %1 のとき、Lathe には tokenizer.json が必要です。Transformers の save_pretrained で書き出せます</translation>
    </message>
    <message>
        <source>it is not the kind of tokenizer that its tokenizer_class, %1, reads. To use the file as it stands, set tokenizer_class to PreTrainedTokenizerFast in tokenizer_config.json</source>
        <translation>tokenizer_class の %1 が読む種類のトークナイザーではありません。ファイルをそのまま使うには、tokenizer_config.json の tokenizer_class を PreTrainedTokenizerFast にしてください</translation>
    </message>
    <message>
        <source>Lathe does not support its setting &apos;fast_tokenizer_files&apos;</source>
        <translation>Lathe は設定 &apos;fast_tokenizer_files&apos; に対応していません</translation>
    </message>
    <message>
        <source>%1 must hold a JSON object.</source>
        <translation>%1 の内容は JSON オブジェクトである必要があります。</translation>
    </message>
    <message>
        <source>its setting %1 must be true or false</source>
        <translation>設定 %1 は true か false である必要があります</translation>
    </message>
    <message>
        <source>its setting %1 must be text</source>
        <translation>設定 %1 はテキストである必要があります</translation>
    </message>
    <message>
        <source>%1, without the overlap</source>
        <translation>%1（重複を除く）</translation>
    </message>
    <message>
        <source>%1 rows that training has too</source>
        <translation>学習データにもある %1 の行</translation>
    </message>
    <message>
        <source>This user has no permission to read the workspace %1.</source>
        <translation>このユーザーには、ワークスペース %1 の読み取り権限がありません。</translation>
    </message>
    <message>
        <source>The %1 split shares %2 with training. Without them, %3 is %4 and not %5.</source>
        <translation>%1 の分割は、学習データと %2 が重複しています。それらを除くと、%3 は %5 ではなく %4 です。</translation>
    </message>
    <message>
        <source>The %1 split has only rows that training has too, so it measures nothing.</source>
        <translation>%1 の分割には学習データにもある行しかないため、何も測れません。</translation>
    </message>
    <message>
        <source>The processes of the run %1 were killed, but have not ended. They may be waiting for a disk or a device.</source>
        <translation>実行 %1 のプロセスを強制終了しましたが、まだ終了していません。ディスクやデバイスを待っている可能性があります。</translation>
    </message>
    <message>
        <source>For %1: %2</source>
        <translation>%1 について: %2</translation>
    </message>
    <message>
        <source>%1. Save it as UTF-8.</source>
        <translation>%1。UTF-8 で保存してください。</translation>
    </message>
    <message>
        <source>unknown cause</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>キャンセルしました。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1、%2</translation>
    </message>
    <message>
        <source>A request to the workspace, or its answer, arrived damaged.</source>
        <translation>ワークスペースへの要求、またはその応答が壊れた状態で届きました。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1, line %2: not valid YAML (%3).</source>
        <translation>%1 の %2 行目: 有効な YAML ではありません（%3）。</translation>
    </message>
    <message>
        <source>%1 exists already, and is not one of Lathe&apos;s reports. Choose another name.</source>
        <translation>%1 はすでに存在し、Lathe のレポートではありません。別の名前を指定してください。</translation>
    </message>
    <message>
        <source>On %1, %2 goes from %3 to %4: %5, with a 95% interval from %6 to %7.</source>
        <translation>%1 で、%2 は %3 から %4 になりました（差 %5、95% 区間 %6～%7）。</translation>
    </message>
    <message>
        <source>%1 test row</source>
        <translation>テストデータ %1 行</translation>
    </message>
    <message>
        <source>%1 test rows</source>
        <translation>テストデータ %1 行</translation>
    </message>
    <message>
        <source>%1 validation row</source>
        <translation>検証データ %1 行</translation>
    </message>
    <message>
        <source>%1 validation rows</source>
        <translation>検証データ %1 行</translation>
    </message>
    <message>
        <source>The second fixes %1 and breaks %2; McNemar&apos;s p is %3.</source>
        <translation>2 つ目の実行では %1 が改善し、%2 行が悪化しました。McNemar 検定の p 値は %3 です。</translation>
    </message>
    <message>
        <source>Give the output folder of a corpus run.</source>
        <translation>コーパスの実行の出力フォルダーを指定してください。</translation>
    </message>
    <message>
        <source>Give the output folder of a tokenizer run.</source>
        <translation>トークナイザーの実行の出力フォルダーを指定してください。</translation>
    </message>
    <message>
        <source>Give the output folder of an encode run.</source>
        <translation>エンコードの実行の出力フォルダーを指定してください。</translation>
    </message>
    <message>
        <source>%1 is not %2.</source>
        <translation>%1 は %2 ではありません。</translation>
    </message>
    <message>
        <source>%1 is missing, and should be %2.</source>
        <translation>%1 がありません。%2 が必要です。</translation>
    </message>
    <message>
        <source>Add /output to the path.</source>
        <translation>パスに /output を追加してください。</translation>
    </message>
    <message>
        <source>%1: the text is not UTF-8.</source>
        <translation>%1: テキストが UTF-8 ではありません。</translation>
    </message>
    <message>
        <source>A row is bad.</source>
        <translation>不正な行が 1 行あります。</translation>
    </message>
    <message>
        <source>%1 rows are bad.</source>
        <translation>不正な行が %1 行あります。</translation>
    </message>
    <message>
        <source>All are listed in %1.</source>
        <translation>全件の一覧は %1 にあります。</translation>
    </message>
    <message>
        <source>The tokenizer is no longer at %1, so the tokens are not compared with the text. Give --tokenizer.</source>
        <translation>トークナイザーが %1 にないため、トークンとテキストは照合されません。--tokenizer を指定してください。</translation>
    </message>
    <message>
        <source>The corpus is no longer at %1, so the tokens are not compared with the text. Give --corpus.</source>
        <translation>コーパスが %1 にないため、トークンとテキストは照合されません。--corpus を指定してください。</translation>
    </message>
    <message>
        <source>It lacks %1.</source>
        <translation>%1 がありません。</translation>
    </message>
    <message>
        <source>It has %1 as well; data.ignore leaves columns out.</source>
        <translation>%1 が余分にあります。列を除外するには data.ignore を使ってください。</translation>
    </message>
    <message>
        <source>%1: this is the label of %2, but the same row of %3 is %4. Put both files in one order.</source>
        <translation>%1: これは %2 のラベルですが、%3 の同じ行は %4 です。両方のファイルの順序をそろえてください。</translation>
    </message>
    <message>
        <source>%1: the label column, %2, has no class. Fill it in, or set data.missing_labels to skip such rows.</source>
        <translation>%1: ラベル列 %2 にクラスがありません。値を埋めるか、data.missing_labels を skip にしてこのような行を飛ばしてください。</translation>
    </message>
    <message>
        <source>%1: the label column, %2, holds a list of numbers. Set data.label, or name a file of labels as data.train_labels.</source>
        <translation>%1: ラベル列 %2 に数値のリストが入っています。data.label を設定するか、ラベルのファイルを data.train_labels に指定してください。</translation>
    </message>
    <message>
        <source>%1: the label column, %2, has more than %3 different values. Set data.label to a column of classes.</source>
        <translation>%1: ラベル列 %2 の値が %3 種類を超えています。クラスの列を data.label に設定してください。</translation>
    </message>
    <message>
        <source>Name it in data.ignore to train on the other columns.</source>
        <translation>ほかの列で学習するには、この列を data.ignore に指定してください。</translation>
    </message>
    <message>
        <source>A list of matching ids alone is not enough.</source>
        <translation>一致する ID の一覧だけでは足りません。</translation>
    </message>
    <message>
        <source>%1: the id %2 already belongs to another record.</source>
        <translation>%1: ID %2 はすでに別のレコードで使われています。</translation>
    </message>
    <message>
        <source>%1: the id %2 is not in %3.</source>
        <translation>%1: ID %2 は %3 にありません。</translation>
    </message>
    <message>
        <source>%1: the label %2 in column %3 is not 1 or 0, yes or no, true or false.</source>
        <translation>%1: 列 %3 のラベル %2 は、1 と 0、yes と no、true と false のいずれでもありません。</translation>
    </message>
    <message>
        <source>Cannot tell which column of %1 goes with %2. Set %3.</source>
        <translation>%1 のどの列が %2 に対応するか判断できません。%3 を設定してください。</translation>
    </message>
    <message>
        <source>Cannot tell which column of %1 holds the ids of %2. Set %3.</source>
        <translation>%1 のどの列に %2 の ID が入っているか判断できません。%3 を設定してください。</translation>
    </message>
    <message>
        <source>%1, %2 with the sides swapped</source>
        <translation>%1。うち %2 件は左右が逆です</translation>
    </message>
    <message>
        <source>%1 (first at %2, like %3)</source>
        <translation>%1（最初は %2 で、%3 と同じ内容）</translation>
    </message>
    <message>
        <source>%1 (%2, like %3)</source>
        <translation>%1（%2 が %3 と同じ内容）</translation>
    </message>
    <message>
        <source>%1 has %2</source>
        <translation>%1 に %2 があります</translation>
    </message>
    <message>
        <source>%1, so its metrics may be too good.</source>
        <translation>%1。そのため、指標が実際より良く見える可能性があります。</translation>
    </message>
    <message>
        <source>The %1 split shares %2 with the %3 split</source>
        <translation>%1 分割の %2 が %3 分割と重複しています</translation>
    </message>
    <message>
        <source>The data has %1 with two different labels</source>
        <translation>データ内の %1 に、2 つの異なるラベルが付いています</translation>
    </message>
    <message>
        <source>%1, column %2: %3 may have a decimal mark or a mark for thousands. Set data.decimal.</source>
        <translation>%1 の列 %2: %3 の記号は、小数点とも桁区切りとも読めます。data.decimal を設定してください。</translation>
    </message>
    <message>
        <source>%1: %2 may be a title above the table. Set data.skip_lines to the number of lines that are not part of it.</source>
        <translation>%1: %2 は、表の上のタイトルかもしれません。表に含まれない行の数を data.skip_lines に指定してください。</translation>
    </message>
    <message>
        <source>%1: the first row, %2, may be a header or data. Set data.header to yes if it names the columns, else to no.</source>
        <translation>%1: 最初の行 %2 は、ヘッダーともデータとも読めます。列名であれば data.header を yes に、そうでなければ no にしてください。</translation>
    </message>
    <message>
        <source>%1: the header is one name short. Set data.row_names to yes if the first column holds row names, as R writes them, or to no if the last column has no name.</source>
        <translation>%1: ヘッダーの名前が 1 つ足りません。R の出力のように最初の列が行名なら data.row_names を yes に、最後の列に名前がないなら no にしてください。</translation>
    </message>
    <message>
        <source>%1, line %2: %3. Set data.quotes to false if quotes are ordinary text in this file.</source>
        <translation>%1 の %2 行目: %3。このファイルの引用符が通常の文字なら、data.quotes を false にしてください。</translation>
    </message>
    <message>
        <source>a quote does not wrap its cell</source>
        <translation>引用符がセルを囲んでいません</translation>
    </message>
    <message>
        <source>%1, line %2: a quote opens a cell that ends on line %3, but the lines between look like rows. Set data.quotes to false if quotes are ordinary text, or to true if they wrap cells.</source>
        <translation>%1 の %2 行目: 引用符で始まるセルが %3 行目で終わりますが、その間の行はデータ行のようです。引用符が通常の文字なら data.quotes を false に、セルを囲むものなら true にしてください。</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 と %2</translation>
    </message>
    <message>
        <source>%1 is an .xls workbook, or one with a password. Save it as .xlsx, without one.</source>
        <translation>%1 は .xls 形式か、パスワード付きのブックです。パスワードなしの .xlsx で保存してください。</translation>
    </message>
    <message>
        <source>%1 is an archive, but not a zip. Unpack it, and name the file inside.</source>
        <translation>%1 は zip 以外のアーカイブです。展開して、中のファイルを指定してください。</translation>
    </message>
    <message>
        <source>%1 is a Feather file. Save it as Parquet.</source>
        <translation>%1 は Feather ファイルです。Parquet として保存してください。</translation>
    </message>
    <message>
        <source>%1 is an HDF5 file. Save its table as Parquet, or its array as .npy.</source>
        <translation>%1 は HDF5 ファイルです。テーブルは Parquet、配列は .npy として保存してください。</translation>
    </message>
    <message>
        <source>%1 is an SQLite database. Export its table as CSV.</source>
        <translation>%1 は SQLite データベースです。テーブルを CSV にエクスポートしてください。</translation>
    </message>
    <message>
        <source>%1 is a Git LFS pointer, not the data. Run git lfs pull.</source>
        <translation>%1 はデータではなく Git LFS のポインターです。git lfs pull を実行してください。</translation>
    </message>
    <message>
        <source>%1-separated</source>
        <translation>%1 区切り</translation>
    </message>
    <message>
        <source>%1, row %2</source>
        <translation>%1 の行 %2</translation>
    </message>
    <message>
        <source>workbook</source>
        <translation>ブック</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1: %2。</translation>
    </message>
    <message>
        <source>The ranks cannot write their rendezvous file: %1.</source>
        <translation>ランクのランデブー用ファイルに書き込めません: %1。</translation>
    </message>
    <message>
        <source>The ranks&apos; rendezvous needs MASTER_ADDR and MASTER_PORT, which torchrun sets.</source>
        <translation>ランクのランデブーには MASTER_ADDR と MASTER_PORT が必要です。これらは torchrun が設定します。</translation>
    </message>
    <message>
        <source>%1 has no probes that need LibTorch.</source>
        <translation>%1 には、LibTorch を必要とするプローブがありません。</translation>
    </message>
    <message>
        <source>The device ran out of memory.</source>
        <translation>デバイスのメモリが不足しました。</translation>
    </message>
    <message>
        <source>int8 needs a model with GELU, whose hidden and intermediate sizes are multiples of 16. Set compute.precision to auto.</source>
        <translation>int8 には、活性化関数が GELU で、隠れ層と中間層のサイズが 16 の倍数のモデルが必要です。compute.precision を auto にしてください。</translation>
    </message>
    <message>
        <source>The gradient is not finite at step %1, so no update was made.</source>
        <translation>ステップ %1 で勾配が有限でないため、更新しませんでした。</translation>
    </message>
    <message>
        <source>The loss is not finite at step %1, so no update was made.</source>
        <translation>ステップ %1 で損失が有限でないため、更新しませんでした。</translation>
    </message>
    <message>
        <source>Start again with a lower training.learning_rate, or resume with compute.precision set to fp32.</source>
        <translation>training.learning_rate を下げて最初からやり直すか、compute.precision を fp32 にして再開してください。</translation>
    </message>
    <message>
        <source>%1: this is not a row, two classes and a score.</source>
        <translation>%1: 行番号、2 つのクラス、スコアの形式ではありません。</translation>
    </message>
    <message>
        <source>The best step is chosen on validation, so that metric is optimistic. Give data.test or data.test_fraction for one that is not.</source>
        <translation>最良のステップは検証データで選ぶため、その指標は楽観的になります。偏りのない指標を得るには data.test か data.test_fraction を指定してください。</translation>
    </message>
    <message>
        <source>Rows from the start of one window to the next. 0 is the window size.</source>
        <translation>あるウィンドウの先頭から次の先頭までの行数です。0 でウィンドウサイズと同じになります。</translation>
    </message>
    <message>
        <source>Maximum time gap</source>
        <translation>時間間隔の上限</translation>
    </message>
    <message>
        <source>No window spans a longer gap in time; dates count in seconds. By default 10 times the typical time step. 0 is off.</source>
        <translation>これより長い時間の空きをまたぐウィンドウは作りません。日付は秒単位で数えます。既定は通常の時間刻みの 10 倍です。0 で無効になります。</translation>
    </message>
    <message>
        <source>Test fraction</source>
        <translation>テストの割合</translation>
    </message>
    <message>
        <source>The fraction of each class that is held out when there is no test file. 0 is off.</source>
        <translation>テストファイルがないときに、各クラスから取り分ける割合です。0 で無効になります。</translation>
    </message>
    <message>
        <source>Hidden sizes</source>
        <translation>隠れ層のサイズ</translation>
    </message>
    <message>
        <source>Feature scaling</source>
        <translation>特徴量のスケーリング</translation>
    </message>
    <message>
        <source>standard uses the mean and standard deviation. robust uses the median and quartiles, and compresses outliers. none only fills in missing values.</source>
        <translation>standard は平均と標準偏差を使います。robust は中央値と四分位数を使い、外れ値を圧縮します。none は欠損値の補完だけを行います。</translation>
    </message>
    <message>
        <source>Piecewise-linear encoding: extra inputs for each numeric column, one for each bin of its range. By default 8 for an MLP with robust scaling on 8,192 rows or more of up to 64 columns; else 0, which is off.</source>
        <translation>区分線形エンコーディングです。数値の列ごとに、値域のビンの数だけ入力を追加します。既定は、robust スケーリングの MLP で 8,192 行以上かつ 64 列以下なら 8、それ以外は 0（無効）です。</translation>
    </message>
    <message>
        <source>Instance normalisation</source>
        <translation>インスタンス正規化</translation>
    </message>
    <message>
        <source>Adds a copy of each channel, standardised within its own sequence. auto does so, with robust scaling, when amplitudes differ a hundredfold.</source>
        <translation>各チャネルを系列ごとに標準化したものを入力に追加します。auto は、robust スケーリングで振幅に 100 倍の差があるときに追加します。</translation>
    </message>
    <message>
        <source>Patch size</source>
        <translation>パッチサイズ</translation>
    </message>
    <message>
        <source>Time steps that a sequence model reads as one patch. 0 picks a size that cuts most sequences into 128 patches or fewer.</source>
        <translation>系列モデルが 1 つのパッチとして読む時間ステップ数です。0 では、大半の系列が 128 パッチ以下になるサイズを選びます。</translation>
    </message>
    <message>
        <source>The CNN&apos;s kernel size, an odd number. The dilation doubles with each layer, up to 64.</source>
        <translation>CNN のカーネルサイズ（奇数）です。ダイレーションは層ごとに 2 倍になり、最大 64 です。</translation>
    </message>
    <message>
        <source>The number of attention heads in each Transformer layer.</source>
        <translation>Transformer の各層のアテンションヘッド数です。</translation>
    </message>
    <message>
        <source>Minimum class weight</source>
        <translation>クラス重みの下限</translation>
    </message>
    <message>
        <source>A class&apos;s weight in the loss is rows / (classes * its rows), but no less than this.</source>
        <translation>損失でのクラスの重みは 行数 / (クラス数 * そのクラスの行数) ですが、この値を下回りません。</translation>
    </message>
    <message>
        <source>Maximum class weight</source>
        <translation>クラス重みの上限</translation>
    </message>
    <message>
        <source>The upper limit of a class&apos;s weight in the loss. With both limits at 1, all rows weigh the same.</source>
        <translation>損失でのクラスの重みの上限です。上限と下限がともに 1 なら、すべての行が同じ重みになります。</translation>
    </message>
    <message>
        <source>A checkpoint whose sidecar is checked when sidecar.source is not given.</source>
        <translation>sidecar.source の指定がないときに、サイドカーを検査するチェックポイントです。</translation>
    </message>
    <message>
        <source>The data set whose critic prompts are checked. Its sidecar is used when no other is found.</source>
        <translation>クリティックのプロンプトを検査するデータセットです。ほかにサイドカーが見つからないときは、このサイドカーを使います。</translation>
    </message>
    <message>
        <source>Overrides the sidecar&apos;s injection scale.</source>
        <translation>サイドカーの注入スケールを上書きします。</translation>
    </message>
    <message>
        <source>The role of the model to train. An actor needs an injection scale.</source>
        <translation>学習するモデルの役割です。アクターには注入スケールが必要です。</translation>
    </message>
    <message>
        <source>Confirms that the rollout server&apos;s prefix cache is off.</source>
        <translation>ロールアウト用サーバーのプレフィックスキャッシュが無効であることを示します。</translation>
    </message>
    <message>
        <source>The values of the command&apos;s placeholders, such as {rate}. Each has a key of its own, such as parameters.rate.</source>
        <translation>{rate} など、コマンドのプレースホルダーに入る値です。それぞれに parameters.rate のような個別のキーがあります。</translation>
    </message>
    <message>
        <source>Working directory</source>
        <translation>作業ディレクトリ</translation>
    </message>
    <message>
        <source>Where the program runs. By default, the job file&apos;s folder.</source>
        <translation>プログラムを実行する場所です。既定はジョブファイルのフォルダーです。</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU 数</translation>
    </message>
    <message>
        <source>How many GPUs the run waits for. The program sees them in CUDA_VISIBLE_DEVICES.</source>
        <translation>この実行が空きを待つ GPU の数です。プログラムには CUDA_VISIBLE_DEVICES で渡されます。</translation>
    </message>
    <message>
        <source>The program left with status %1.</source>
        <translation>プログラムがステータス %1 で終了しました。</translation>
    </message>
    <message>
        <source>It ran out of memory.</source>
        <translation>メモリが不足しました。</translation>
    </message>
    <message>
        <source>It said: %1</source>
        <translation>出力: %1</translation>
    </message>
    <message>
        <source>a pipe for the program&apos;s output</source>
        <translation>プログラムの出力用のパイプ</translation>
    </message>
    <message>
        <source>For sources that are tables. By default the column called text, or the only one with text.</source>
        <translation>表形式のソース用です。既定は text という列、またはテキストを含む唯一の列です。</translation>
    </message>
    <message>
        <source>Validation fraction</source>
        <translation>検証用の割合</translation>
    </message>
    <message>
        <source>The probability that a sentence, or a document, goes to the validation split.</source>
        <translation>文または文書が検証分割に入る確率です。</translation>
    </message>
    <message>
        <source>The probability that a sentence, or a document, goes to the test split.</source>
        <translation>文または文書がテスト分割に入る確率です。</translation>
    </message>
    <message>
        <source>Minimum length</source>
        <translation>最小長</translation>
    </message>
    <message>
        <source>In characters. Shorter sentences are dropped.</source>
        <translation>文字数です。これより短い文は除外します。</translation>
    </message>
    <message>
        <source>Maximum length</source>
        <translation>最大長</translation>
    </message>
    <message>
        <source>In characters. Longer sentences are dropped. 0 is off.</source>
        <translation>文字数です。これより長い文は除外します。0 で無効になります。</translation>
    </message>
    <message>
        <source>Train a tokenizer…</source>
        <translation>トークナイザーを学習…</translation>
    </message>
    <message>
        <source>In tokens, for both records together. The longest fields are truncated first. By default 128, or as many as long pairs need, up to the model&apos;s limit.</source>
        <translation>両方のレコードを合わせたトークン数です。長いフィールドから切り詰めます。既定は 128 で、長いペアに必要ならモデルの上限まで増やします。</translation>
    </message>
    <message>
        <source>Swap probability</source>
        <translation>入れ替え確率</translation>
    </message>
    <message>
        <source>The probability that a training pair is shown with its second record first.</source>
        <translation>学習ペアの 2 つのレコードを入れ替えて提示する確率です。</translation>
    </message>
    <message>
        <source>%1: this is not a row, a label and a score.</source>
        <translation>%1: 行番号、ラベル、スコアの形式ではありません。</translation>
    </message>
    <message>
        <source>Encoding uses no random numbers, so the seed has no effect.</source>
        <translation>エンコードは乱数を使わないため、シードは影響しません。</translation>
    </message>
    <message>
        <source>A %1 run has no predictions for single rows.</source>
        <translation>%1 の実行には行ごとの予測がありません。</translation>
    </message>
    <message>
        <source>The language of each column, in order. By default from the header, or from a file name such as en-ja.tsv.</source>
        <translation>各列の言語を順に指定します。既定ではヘッダーか、en-ja.tsv のようなファイル名から判断します。</translation>
    </message>
    <message>
        <source>When off, the model is a plain static embedding, as a baseline.</source>
        <translation>オフにすると、ベースライン用の通常の静的埋め込みになります。</translation>
    </message>
    <message>
        <source>Tokens in the base tokenizer that the run trains, or fewer if the text does not give that many.</source>
        <translation>この実行で学習するベーストークナイザーのトークン数です。テキストが足りなければ少なくなります。</translation>
    </message>
    <message>
        <source>Base tokenizer type</source>
        <translation>ベーストークナイザーの種類</translation>
    </message>
    <message>
        <source>sentencepiece&apos;s algorithm for the base tokenizer.</source>
        <translation>ベーストークナイザーに使う sentencepiece のアルゴリズムです。</translation>
    </message>
    <message>
        <source>Character coverage</source>
        <translation>文字カバレッジ</translation>
    </message>
    <message>
        <source>The fraction of the text whose characters get tokens in the base tokenizer.</source>
        <translation>テキストのうち、ベーストークナイザーで文字にトークンを割り当てる割合です。</translation>
    </message>
    <message>
        <source>Embedding size</source>
        <translation>埋め込みサイズ</translation>
    </message>
    <message>
        <source>The dimension of each token&apos;s embedding.</source>
        <translation>各トークンの埋め込みの次元数です。</translation>
    </message>
    <message>
        <source>Minimum pair count</source>
        <translation>ペアの最小出現数</translation>
    </message>
    <message>
        <source>Residual embeddings</source>
        <translation>残差埋め込み</translation>
    </message>
    <message>
        <source>A merged token&apos;s embedding is the sum of its two tokens&apos; plus a learned vector. When off, it is that vector alone.</source>
        <translation>マージしたトークンの埋め込みを、元の 2 トークンの埋め込みと学習したベクトルの和にします。オフでは、そのベクトルだけを使います。</translation>
    </message>
    <message>
        <source>Hash buckets</source>
        <translation>ハッシュバケット数</translation>
    </message>
    <message>
        <source>Pairs of tokens are hashed to this many merge scores and embeddings.</source>
        <translation>トークンのペアを、この数のマージスコアと埋め込みにハッシュで割り当てます。</translation>
    </message>
    <message>
        <source>The rank of the low-rank term in the merge score.</source>
        <translation>マージスコアの低ランク項のランクです。</translation>
    </message>
    <message>
        <source>Initial bias</source>
        <translation>バイアスの初期値</translation>
    </message>
    <message>
        <source>The initial value of each language&apos;s bias in the merge score.</source>
        <translation>マージスコアにおける、各言語のバイアスの初期値です。</translation>
    </message>
    <message>
        <source>Initial standard deviation</source>
        <translation>初期化の標準偏差</translation>
    </message>
    <message>
        <source>The token embeddings are initialised with this standard deviation.</source>
        <translation>トークンの埋め込みを、この標準偏差で初期化します。</translation>
    </message>
    <message>
        <source>Logit scale</source>
        <translation>ロジットスケール</translation>
    </message>
    <message>
        <source>Multiplies the cosine similarities in the contrastive loss. It is the inverse temperature.</source>
        <translation>対照損失でコサイン類似度に掛ける値です。温度の逆数に当たります。</translation>
    </message>
    <message>
        <source>Used to choose the best step. By default, a part of the training files.</source>
        <translation>最良のステップの選択に使います。既定は学習ファイルの一部です。</translation>
    </message>
    <message>
        <source>The fraction of the pairs that is held out when there is no validation file: at least 20 or a fifth, and at most 5,000.</source>
        <translation>検証ファイルがないときに取り分けるペアの割合です。最少で 20 ペアまたは 5 分の 1、最多で 5,000 ペアです。</translation>
    </message>
    <message>
        <source>The fraction of the steps, at the start, in which every pair merges in part, weighted by its probability.</source>
        <translation>学習の初めに、すべてのペアを確率で重み付けして部分的にマージするステップの割合です。</translation>
    </message>
    <message>
        <source>Weight decay of merged tokens</source>
        <translation>マージしたトークンの重み減衰</translation>
    </message>
    <message>
        <source>AdamW&apos;s weight decay for a merged token&apos;s embedding, applied in the steps that use it.</source>
        <translation>マージしたトークンの埋め込みに対する AdamW の重み減衰です。その埋め込みを使うステップで適用します。</translation>
    </message>
    <message>
        <source>Learning rate multiplier</source>
        <translation>学習率の倍率</translation>
    </message>
    <message>
        <source>The embeddings of merged tokens train at this multiple of the learning rate.</source>
        <translation>マージしたトークンの埋め込みは、学習率にこの倍率を掛けて学習します。</translation>
    </message>
    <message>
        <source>%1: this is not a row and a score.</source>
        <translation>%1: 行番号とスコアではありません。</translation>
    </message>
    <message>
        <source>The number of tokens, including the 4 special tokens and the 256 byte tokens.</source>
        <translation>トークン数です。4 個の特殊トークンと 256 個のバイトトークンを含みます。</translation>
    </message>
    <message>
        <source>The fraction of the text whose characters get tokens. The rest falls back to bytes.</source>
        <translation>テキストのうち、文字にトークンを割り当てる割合です。残りはバイトで表します。</translation>
    </message>
    <message>
        <source>Add prefix space</source>
        <translation>先頭に空白を追加</translation>
    </message>
    <message>
        <source>Tokenizes a sentence&apos;s first word as if a space stood before it.</source>
        <translation>文の最初の単語を、前に空白があるものとしてトークン化します。</translation>
    </message>
    <message>
        <source>Encode the corpus…</source>
        <translation>コーパスをエンコード…</translation>
    </message>
    <message>
        <source>%1: %2 is not a step.</source>
        <translation>%1: %2 はステップとして読めません。</translation>
    </message>
    <message>
        <source>%1: %2 is not a number</source>
        <translation>%1: %2 は数値ではありません</translation>
    </message>
    <message>
        <source>it names no model_type. Lathe runs %1</source>
        <translation>model_type の指定がありません。Lathe が実行できるのは %1 です</translation>
    </message>
    <message>
        <source>models of type %1 are not supported. Lathe runs %2</source>
        <translation>種類が %1 のモデルには対応していません。Lathe が実行できるのは %2 です</translation>
    </message>
    <message>
        <source>A Transformer&apos;s layers in model.hidden must all have the same hidden size, a multiple of model.heads.</source>
        <translation>Transformer では、model.hidden のすべての層が同じサイズで、model.heads の倍数である必要があります。</translation>
    </message>
    <message>
        <source>A %1 run has no model to export. Copy its output folder.</source>
        <translation>%1 の実行にはエクスポートできるモデルがありません。output フォルダーをコピーしてください。</translation>
    </message>
    <message>
        <source>%1 exists already. Choose a new or an empty folder.</source>
        <translation>%1 はすでに存在します。新しいフォルダーか空のフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>%1 is not a model that Lathe has trained: it has no %2 with probes.</source>
        <translation>%1 は Lathe で学習したモデルではありません。プローブを含む %2 がありません。</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>何もエクスポートされませんでした。</translation>
    </message>
    <message>
        <source>Copying %1</source>
        <translation>%1 をコピー中</translation>
    </message>
    <message>
        <source>Try again: the download continues where it ended.</source>
        <translation>もう一度試してください。ダウンロードは中断した位置から再開します。</translation>
    </message>
    <message>
        <source>The cache at %1 has only a part of %2. It lacks %3, and %4 forbids a download.</source>
        <translation>%1 のキャッシュには %2 の一部しかありません。%3 がなく、%4 によりダウンロードできません。</translation>
    </message>
    <message>
        <source>%1 is not a folder, it is not in the cache at %2, and %3 forbids a download.</source>
        <translation>%1 はフォルダーではなく、%2 のキャッシュにもなく、%3 によりダウンロードできません。</translation>
    </message>
    <message>
        <source>%1 has changed.</source>
        <translation>%1 が変更されています。</translation>
    </message>
    <message>
        <source>%1: the prompt does not end with the critic suffix: stored %2, live %3. That holds for %4 of %5.</source>
        <translation>%1: プロンプトがクリティックのサフィックスで終わっていません: 保存値 %2、現在値 %3。%5 のうち %4 件が該当します。</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1、%2</translation>
    </message>
    <message>
        <source>To set it for this file alone, use %1.</source>
        <translation>このファイルだけに設定するには %1 を使ってください。</translation>
    </message>
    <message>
        <source>text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>The run&apos;s name. By default it is named after its data file.</source>
        <translation>実行の名前。既定ではデータファイルにちなんで付けます。</translation>
    </message>
    <message>
        <source>Seeds the shuffling, dropout and all other random choices.</source>
        <translation>シャッフルやドロップアウトなど、すべての乱数のシードです。</translation>
    </message>
    <message>
        <source>The peak learning rate.</source>
        <translation>学習率のピーク値。</translation>
    </message>
    <message>
        <source>Max steps</source>
        <translation>最大ステップ数</translation>
    </message>
    <message>
        <source>Trains for this many steps, overriding the epochs. 0 is off.</source>
        <translation>エポック数の指定より優先して、このステップ数だけ学習します。0 で無効です。</translation>
    </message>
    <message>
        <source>AdamW&apos;s decoupled weight decay.</source>
        <translation>AdamW の分離型の重み減衰。</translation>
    </message>
    <message>
        <source>Whether weight decay also applies to biases and normalisation layers.</source>
        <translation>バイアスと正規化層にも重み減衰を適用するかどうか。</translation>
    </message>
    <message>
        <source>LR schedule</source>
        <translation>学習率スケジュール</translation>
    </message>
    <message>
        <source>How the learning rate decays to 0 after the warm-up.</source>
        <translation>ウォームアップ後に学習率を 0 まで減衰させる方法。</translation>
    </message>
    <message>
        <source>The fraction of all steps over which the learning rate rises to its peak.</source>
        <translation>学習率をピークまで上げる期間の、全ステップに対する割合。</translation>
    </message>
    <message>
        <source>Early stopping: ends the run after this many validations in a row without a new best, not counting the warm-up. 0 is off.</source>
        <translation>早期終了: 最良値を更新しない検証がこの回数続くと、実行を終了します。ウォームアップ中は数えません。0 で無効です。</translation>
    </message>
    <message>
        <source>Min improvement</source>
        <translation>最小改善幅</translation>
    </message>
    <message>
        <source>Tie-breaking</source>
        <translation>同点時の基準</translation>
    </message>
    <message>
        <source>Declares that the starting weights were trained on none of this data. It is required when nothing records their training rows, as for an exported model.</source>
        <translation>開始時の重みがこのデータをまったく学習していないことを宣言します。エクスポートしたモデルなど、学習に使った行の記録がない場合に必要です。</translation>
    </message>
    <message>
        <source>The maximum gradient norm. 0 is off.</source>
        <translation>勾配ノルムの上限。0 で無効です。</translation>
    </message>
    <message>
        <source>AdamW&apos;s decay rate for the running average of the gradient.</source>
        <translation>AdamW の、勾配の移動平均の減衰率。</translation>
    </message>
    <message>
        <source>AdamW&apos;s decay rate for the running average of the squared gradient.</source>
        <translation>AdamW の、勾配の 2 乗の移動平均の減衰率。</translation>
    </message>
    <message>
        <source>Reshuffles the training rows each epoch.</source>
        <translation>エポックごとに学習データの行をシャッフルします。</translation>
    </message>
    <message>
        <source>GPU indices, from 0. Unless the number of ranks is given too, the run takes them all. By default it takes any that are free.</source>
        <translation>0 から始まる GPU の番号。ランク数を指定しなければ、そのすべてを使います。既定では空いている GPU を使います。</translation>
    </message>
    <message>
        <source>The dtype of matrix multiplications (mixed precision). auto is bf16 where the device has it; otherwise fp16 on a GPU and fp32 on a CPU. A classifier on a CPU takes fp32.</source>
        <translation>行列積の dtype（混合精度）。auto は、デバイスが対応していれば bf16、そうでなければ GPU では fp16、CPU では fp32 です。CPU 上の分類器は fp32 を使います。</translation>
    </message>
    <message>
        <source>CPU threads for each rank. 0 divides all cores among the ranks.</source>
        <translation>ランクごとの CPU スレッド数。0 では全コアを各ランクに分配します。</translation>
    </message>
    <message>
        <source>The world size: data-parallel processes that share each batch, one for each GPU.</source>
        <translation>ワールドサイズ: 各バッチを分担するデータ並列プロセスの数。GPU 1 基につき 1 つです。</translation>
    </message>
    <message>
        <source>Eval batch size</source>
        <translation>評価バッチサイズ</translation>
    </message>
    <message>
        <source>Rows in each batch for evaluation and prediction. 0 is 16 pairs on a CPU and 256 on a GPU, or 512 of a classifier&apos;s rows.</source>
        <translation>評価と予測での 1 バッチの行数。0 では、CPU で 16 ペア、GPU で 256 ペア、分類器では 512 行です。</translation>
    </message>
    <message>
        <source>Uses only deterministic GPU kernels, which is slower. A CPU is always deterministic.</source>
        <translation>決定的な GPU カーネルだけを使います。速度は落ちます。CPU は常に決定的です。</translation>
    </message>
    <message>
        <source>Micro-batch size</source>
        <translation>マイクロバッチサイズ</translation>
    </message>
    <message>
        <source>The number of CPU threads. 0 uses every core.</source>
        <translation>CPU スレッド数。0 では全コアを使います。</translation>
    </message>
    <message>
        <source>The fraction of each class that is held out when there is no validation file.</source>
        <translation>検証ファイルがない場合に、各クラスから検証用に取り分ける割合。</translation>
    </message>
    <message>
        <source>%1 or %2</source>
        <translation>%1 または %2</translation>
    </message>
    <message>
        <source>The delimiter between cells. space is any run of spaces and tabs; none takes each line whole.</source>
        <translation>セルの区切り文字。space は連続する空白やタブを区切りとし、none は各行をそのまま 1 セルとします。</translation>
    </message>
    <message>
        <source>How to read dates with the year last: dmy reads 01/02/2031 as 1 February.</source>
        <translation>年が末尾にある日付の読み方。dmy は 01/02/2031 を 2 月 1 日と読みます。</translation>
    </message>
    <message>
        <source>The workbook&apos;s sheet to read, by name or by position from 0.</source>
        <translation>読み込むブックのシート。名前か、0 から始まる位置で指定します。</translation>
    </message>
    <message>
        <source>The encoding of text files that are not UTF-8: any name that iconv knows, such as windows-1251. FILE:NAME applies to one file.</source>
        <translation>UTF-8 以外のテキストファイルの文字コード。windows-1251 など、iconv が扱える名前を指定します。FILE:NAME は 1 つのファイルだけに適用されます。</translation>
    </message>
    <message>
        <source>%1 (%2%)</source>
        <translation>%1（%2%）</translation>
    </message>
    <message>
        <source>The system does that when memory runs out.</source>
        <translation>メモリが不足すると、システムがこのように終了させます。</translation>
    </message>
    <message>
        <source>%1 GPU</source>
        <translation>GPU %1 基</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>GPU %1 基</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>every core</source>
        <translation>全コア</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>標準入力</translation>
    </message>
    <message>
        <source>a channel to a worker</source>
        <translation>ワーカーへのチャネル</translation>
    </message>
    <message>
        <source>a process</source>
        <translation>プロセス</translation>
    </message>
    <message>
        <source>normalizer</source>
        <translation>ノーマライザー</translation>
    </message>
    <message>
        <source>pre-tokenizer</source>
        <translation>プリトークナイザー</translation>
    </message>
    <message>
        <source>post-processor</source>
        <translation>ポストプロセッサー</translation>
    </message>
    <message>
        <source>model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>%1 changed while it was being copied. Try again.</source>
        <translation>コピー中に %1 が変更されました。もう一度試してください。</translation>
    </message>
    <message>
        <source>Uploading %1</source>
        <translation>%1 をアップロード中</translation>
    </message>
    <message>
        <source>%1 is there already. Choose another folder.</source>
        <translation>%1 はすでに存在します。別のフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>It has %1.</source>
        <translation>あるのは %1 です。</translation>
    </message>
    <message>
        <source>%1 has no learned merges.</source>
        <translation>%1 には学習したマージがありません。</translation>
    </message>
    <message>
        <source>--sentence is for token data, and %1 is none.</source>
        <translation>--sentence はトークンデータ用ですが、%1 はトークンデータではありません。</translation>
    </message>
    <message>
        <source>--against and --statistics are for models and sidecars, and %1 is none.</source>
        <translation>--against と --statistics はモデルとサイドカー用ですが、%1 はどちらでもありません。</translation>
    </message>
    <message>
        <source>%1 is not a whole model. Give a run&apos;s output, or one of its checkpoints.</source>
        <translation>%1 は完全なモデルではありません。実行の出力か、そのチェックポイントを指定してください。</translation>
    </message>
    <message>
        <source>A %1 run cannot answer %2.</source>
        <translation>%1 の実行は %2 に応答できません。</translation>
    </message>
    <message>
        <source>The workspace cannot answer %1.</source>
        <translation>ワークスペースは %1 に応答できません。</translation>
    </message>
    <message>
        <source>%1 validation</source>
        <translation>%1 回の検証</translation>
    </message>
    <message>
        <source>%1 validations</source>
        <translation>%1 回の検証</translation>
    </message>
    <message>
        <source>%1 piece</source>
        <translation>%1 ピース</translation>
    </message>
    <message>
        <source>%1 pieces</source>
        <translation>%1 ピース</translation>
    </message>
    <message>
        <source>the column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>the class names</source>
        <translation>クラス名</translation>
    </message>
    <message>
        <source>the order of data.sources</source>
        <translation>data.sources の順序</translation>
    </message>
    <message>
        <source>the rows that its ancestors trained on</source>
        <translation>祖先の実行が学習した行</translation>
    </message>
    <message>
        <source>%1

%2</source>
        <translation>%1

%2</translation>
    </message>
    <message>
        <source>%1
%2</source>
        <translation>%1
%2</translation>
    </message>
    <message>
        <source>Choose a folder that this user may write to.</source>
        <translation>このユーザーが書き込めるフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>compute.slurm takes sbatch&apos;s long options without the dashes in front, such as cpus-per-task, but it has %1.</source>
        <translation>compute.slurm には cpus-per-task のように、sbatch のロングオプションを先頭のダッシュなしで指定します。指定されたのは %1 です。</translation>
    </message>
    <message>
        <source>compute.slurm cannot have %1, since Lathe could then not follow, stop or requeue the job. Leave it out.</source>
        <translation>Lathe がジョブを追跡、停止、再キューできなくなるため、compute.slurm に %1 は指定できません。削除してください。</translation>
    </message>
    <message>
        <source>compute.slurm has %1. Write the option in full, such as %2.</source>
        <translation>compute.slurm に %1 があります。%2 のように、オプション名を省略せずに書いてください。</translation>
    </message>
    <message>
        <source>Scheduler</source>
        <translation>スケジューラー</translation>
    </message>
    <message>
        <source>local queues the run on the workspace&apos;s machine. slurm submits it with sbatch.</source>
        <translation>local はワークスペースのマシンのキューに入れます。slurm は sbatch で投入します。</translation>
    </message>
    <message>
        <source>Slurm options</source>
        <translation>Slurm のオプション</translation>
    </message>
    <message>
        <source>sbatch&apos;s long options and their values, such as partition: gpu. Each has a key of its own, such as compute.slurm.time.</source>
        <translation>partition: gpu のような、sbatch のロングオプションとその値です。それぞれに compute.slurm.time のような個別のキーがあります。</translation>
    </message>
    <message>
        <source>compute.slurm has at most %1 options.</source>
        <translation>compute.slurm に指定できるオプションは %1 個までです。</translation>
    </message>
    <message>
        <source>compute.slurm.%1 must have one value, on one line. For a flag, that is true.</source>
        <translation>compute.slurm.%1 には値を 1 つ、1 行で指定してください。フラグの場合は true です。</translation>
    </message>
    <message>
        <source>compute.slurm has no effect, since compute.scheduler is not slurm.</source>
        <translation>compute.scheduler が slurm ではないため、compute.slurm は効果がありません。</translation>
    </message>
    <message>
        <source>--prepare leaves the start to another launcher, so compute.scheduler cannot be slurm.</source>
        <translation>--prepare は起動を別のランチャーに任せるため、compute.scheduler を slurm にはできません。</translation>
    </message>
    <message>
        <source>The run %1 is a Slurm job, so Slurm decides its place.</source>
        <translation>実行 %1 は Slurm のジョブなので、順番は Slurm が決めます。</translation>
    </message>
    <message>
        <source>The run met Slurm&apos;s time limit %1 times in a row without reaching a new step, so it is not requeued again. Resume it with a longer compute.slurm.time.</source>
        <translation>新しいステップに進まないまま %1 回続けて Slurm の制限時間に達したため、これ以上は再キューしません。compute.slurm.time を長くして再開してください。</translation>
    </message>
    <message>
        <source>If it was short of memory, raise compute.slurm.mem.</source>
        <translation>メモリ不足が原因であれば、compute.slurm.mem を増やしてください。</translation>
    </message>
    <message>
        <source>Slurm did not requeue job %1: %2.</source>
        <translation>Slurm はジョブ %1 を再キューしませんでした: %2。</translation>
    </message>
    <message>
        <source>Slurm ended job %1 at its time limit, before it could be requeued.</source>
        <translation>ジョブ %1 は再キューされる前に制限時間に達し、Slurm によって終了されました。</translation>
    </message>
    <message>
        <source>Slurm preempted job %1, and ended it before it could be requeued.</source>
        <translation>ジョブ %1 は Slurm にプリエンプトされ、再キューされる前に終了されました。</translation>
    </message>
    <message>
        <source>Slurm ended job %1, because a node of it failed.</source>
        <translation>ノードの障害のため、Slurm がジョブ %1 を終了しました。</translation>
    </message>
    <message>
        <source>Slurm killed job %1, because it ran out of memory. compute.slurm.mem asks for more.</source>
        <translation>メモリ不足のため、Slurm がジョブ %1 を強制終了しました。compute.slurm.mem でメモリを増やせます。</translation>
    </message>
    <message>
        <source>Slurm job %1 was cancelled, as by scancel.</source>
        <translation>Slurm ジョブ %1 は scancel などでキャンセルされました。</translation>
    </message>
    <message>
        <source>compute.scheduler is slurm, but %1 has no sbatch on the PATH. Use a workspace on the cluster&apos;s login node, and put Slurm&apos;s programs on the PATH there.</source>
        <translation>compute.scheduler は slurm ですが、%1 の PATH に sbatch がありません。クラスターのログインノードのワークスペースを使い、そこで Slurm のプログラムを PATH に加えてください。</translation>
    </message>
    <message>
        <source>Slurm refused the job: %1. Resume it with other compute.slurm options.</source>
        <translation>Slurm がジョブを拒否しました: %1。compute.slurm のオプションを変えて再開してください。</translation>
    </message>
    <message>
        <source>Running as Slurm job %1</source>
        <translation>Slurm ジョブ %1 として実行中</translation>
    </message>
    <message>
        <source>compute.slurm.%1 must be a whole number from 1, but it is %2.</source>
        <translation>compute.slurm.%1 は 1 以上の整数である必要がありますが、%2 になっています。</translation>
    </message>
    <message>
        <source>Slurm does not say whether the partition has GPUs: %1. Try again, or set compute.device to cpu or cuda.</source>
        <translation>パーティションに GPU があるかどうかを Slurm から取得できません: %1。もう一度試すか、compute.device を cpu または cuda にしてください。</translation>
    </message>
    <message>
        <source>This %1 job is one process, so it cannot use the %2 of compute.slurm. Ask for more CPUs with compute.threads.</source>
        <translation>この %1 ジョブは 1 つのプロセスなので、compute.slurm の %2 は使えません。CPU を増やすには compute.threads を指定してください。</translation>
    </message>
    <message>
        <source>%1 task</source>
        <translation>%1 タスク</translation>
    </message>
    <message>
        <source>%1 tasks</source>
        <translation>%1 タスク</translation>
    </message>
    <message>
        <source>compute.ranks is %1, but compute.slurm asks for %2, and each rank is one task. Change one of them, or leave it out.</source>
        <translation>compute.ranks は %1 ですが、compute.slurm は %2 を要求しています。1 ランクが 1 タスクです。どちらかを変更するか、削除してください。</translation>
    </message>
    <message>
        <source>compute.threads is %1, but compute.slurm.cpus-per-task is only %2. Change one of them, or leave it out.</source>
        <translation>compute.threads は %1 ですが、compute.slurm.cpus-per-task は %2 しかありません。どちらかを変更するか、削除してください。</translation>
    </message>
    <message>
        <source>The run gets Slurm&apos;s default number of CPUs, which is often one. compute.threads asks for more.</source>
        <translation>この実行には Slurm の既定の数の CPU (多くの場合 1 個) が割り当てられます。compute.threads で増やせます。</translation>
    </message>
    <message>
        <source>compute.device is cuda, but compute.slurm.%1 asks for no GPU.</source>
        <translation>compute.device は cuda ですが、compute.slurm.%1 は GPU を要求していません。</translation>
    </message>
    <message>
        <source>compute.device is cpu, but compute.slurm.%1 asks for GPUs. Change one of them, or leave it out.</source>
        <translation>compute.device は cpu ですが、compute.slurm.%1 は GPU を要求しています。どちらかを変更するか、削除してください。</translation>
    </message>
    <message>
        <source>compute.slurm.%1 asks for GPUs, which this job does not use.</source>
        <translation>compute.slurm.%1 は GPU を要求していますが、このジョブは GPU を使いません。</translation>
    </message>
    <message>
        <source>compute.slurm asks for %1 for %2. A rank uses one GPU.</source>
        <translation>compute.slurm は %2 に対して %1 を要求しています。1 ランクが使う GPU は 1 基です。</translation>
    </message>
    <message>
        <source>compute.slurm.signal must be like B:USR1@600, where the number is the seconds that the run has to save in, but it is %1.</source>
        <translation>compute.slurm.signal は B:USR1@600 の形式 (数値は保存に使える秒数) である必要がありますが、%1 になっています。</translation>
    </message>
    <message>
        <source>compute.devices cannot be used with Slurm, which chooses the GPUs. Leave it out, or name their type in compute.slurm.gres.</source>
        <translation>GPU は Slurm が選ぶため、compute.devices は使えません。削除するか、compute.slurm.gres で GPU の種類を指定してください。</translation>
    </message>
    <message>
        <source>compute.gpu_memory has no effect under Slurm.</source>
        <translation>Slurm では compute.gpu_memory は効果がありません。</translation>
    </message>
    <message>
        <source>Waiting as Slurm job %1</source>
        <translation>Slurm ジョブ %1 として待機中</translation>
    </message>
    <message>
        <source>Waiting as Slurm job %1: %2</source>
        <translation>Slurm ジョブ %1 として待機中: %2</translation>
    </message>
    <message>
        <source>Waiting to be submitted to Slurm</source>
        <translation>Slurm への投入を待機中</translation>
    </message>
    <message>
        <source>Waiting to be submitted to Slurm: %1</source>
        <translation>Slurm への投入を待機中: %1</translation>
    </message>
    <message>
        <source>A task of the Slurm job was killed, or did not start. See %1.</source>
        <translation>Slurm ジョブのタスクが強制終了されたか、起動しませんでした。%1 を確認してください。</translation>
    </message>
    <message>
        <source>a port for the ranks&apos; rendezvous</source>
        <translation>ランクのランデブー用のポート</translation>
    </message>
    <message>
        <source>Slurm job %1 ended without a word. Its supervisor was killed, or its node went down. See %2.</source>
        <translation>Slurm ジョブ %1 は何も記録せずに終了しました。スーパーバイザーが強制終了されたか、ノードが停止しました。%2 を確認してください。</translation>
    </message>
    <message>
        <source>Slurm no longer knows job %1, which was waiting. It was probably cancelled.</source>
        <translation>待機中だったジョブ %1 の記録が Slurm にありません。キャンセルされた可能性があります。</translation>
    </message>
    <message>
        <source>Slurm job %1 ended before Lathe could start in it. Every node must see %2 and the workspace at the same paths as here. See %3, if that is there.</source>
        <translation>Slurm ジョブ %1 は Lathe が起動する前に終了しました。すべてのノードから、%2 とワークスペースがここと同じパスで見える必要があります。%3 があれば確認してください。</translation>
    </message>
    <message>
        <source>Slurm does not answer (%1)</source>
        <translation>Slurm が応答しません (%1)</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files. Download a part of it.</source>
        <translation>%1 には %2 個を超えるファイルがあります。一部だけをダウンロードしてください。</translation>
    </message>
    <message>
        <source>Fetching the points</source>
        <translation>データ点を取得中</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files, which is the most that is sent to a server. List what the program does not need in .gitignore, or set directory to a remote: folder.</source>
        <translation>%1 には、サーバーに送れる上限の %2 個を超えるファイルがあります。プログラムに不要なものを .gitignore に書くか、directory を remote: のフォルダーにしてください。</translation>
    </message>
    <message>
        <source>Git is needed to see which files of %1 go to the server. Install it, or set directory to a remote: folder.</source>
        <translation>%1 のどのファイルをサーバーに送るかを調べるには Git が必要です。Git をインストールするか、directory を remote: のフォルダーにしてください。</translation>
    </message>
    <message>
        <source>Git cannot list the files of %1. Run git status there to see why.</source>
        <translation>Git が %1 のファイルを一覧にできません。そのフォルダーで git status を実行して原因を確認してください。</translation>
    </message>
    <message>
        <source>The working directory %1 would be sent to the server, with all of your home folder. Set directory to the project&apos;s own folder, or to a remote: one.</source>
        <translation>作業ディレクトリ %1 を送ると、ホームフォルダー全体がサーバーに送られてしまいます。directory をプロジェクトのフォルダーか、remote: のフォルダーにしてください。</translation>
    </message>
    <message>
        <source>%1 does not exist on this machine. For a path on the server, write remote:%1.</source>
        <translation>%1 はこのマシンにありません。サーバー上のパスは remote:%1 と書いてください。</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files, which is the most that is sent to a server.</source>
        <translation>%1 には、サーバーに送れる上限の %2 個を超えるファイルがあります。</translation>
    </message>
    <message>
        <source>%1 holds %2, and at most %3 of a working directory is sent to a server. Its largest file is %4. List what the program does not need in .gitignore, or set directory to a remote: folder.</source>
        <translation>%1 の大きさは %2 ですが、サーバーに送れる作業ディレクトリは %3 までです。最も大きいファイルは %4 です。プログラムに不要なものを .gitignore に書くか、directory を remote: のフォルダーにしてください。</translation>
    </message>
    <message>
        <source>Fetching the predictions</source>
        <translation>予測を取得中</translation>
    </message>
    <message>
        <source>The predictions of %1 changed while they were read. Try again.</source>
        <translation>%1 の予測が読み込み中に変更されました。もう一度お試しください。</translation>
    </message>
    <message>
        <source>%1 in %2 is not the name of a host or a user. A name has letters, digits, dots, hyphens and underscores, and does not start with a hyphen.</source>
        <translation>%2 の %1 はホスト名やユーザー名として使えません。名前に使えるのは英数字、ドット、ハイフン、アンダースコアで、先頭をハイフンにはできません。</translation>
    </message>
    <message>
        <source>A workspace&apos;s address cannot hold a password. Leave it out, and ssh will ask for it.</source>
        <translation>ワークスペースのアドレスにパスワードは書けません。省略すれば ssh が入力を求めます。</translation>
    </message>
    <message>
        <source>%1 is not a port. Write the workspace as ssh://[USER@]HOST[:PORT]/PATH, with /~/PATH for a path in the home folder.</source>
        <translation>%1 はポート番号ではありません。ワークスペースは ssh://[USER@]HOST[:PORT]/PATH の形で書き、ホームフォルダー内のパスは /~/PATH としてください。</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 はフォルダーではありません。</translation>
    </message>
    <message>
        <source>An upload needs %1 more, but the disk of %2 is full: it has %3 free. Free some room, or choose a workspace on another disk.</source>
        <translation>アップロードにはあと %1 必要ですが、%2 のディスクの空きは %3 しかありません。空きを作るか、別のディスクのワークスペースを選んでください。</translation>
    </message>
    <message>
        <source>A file changed while it was being uploaded. Try again.</source>
        <translation>アップロード中にファイルが変更されました。もう一度試してください。</translation>
    </message>
    <message>
        <source>A file has gone from %1 since it was uploaded. Try again.</source>
        <translation>アップロードしたファイルが %1 からなくなりました。もう一度試してください。</translation>
    </message>
    <message>
        <source>A request to the workspace, or its answer, has %1, which is above the limit of %2.</source>
        <translation>ワークスペースへの要求またはその応答が %1 あり、上限の %2 を超えています。</translation>
    </message>
    <message>
        <source>The other end sent a frame of version %1, but this Lathe speaks version %2.</source>
        <translation>相手側がバージョン %1 のフレームを送りましたが、この Lathe が扱うのはバージョン %2 です。</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>接続が閉じられました。</translation>
    </message>
    <message>
        <source>a connection</source>
        <translation>接続</translation>
    </message>
    <message>
        <source>Nothing has arrived for %1 seconds.</source>
        <translation>%1 秒間、何も届いていません。</translation>
    </message>
    <message>
        <source>Lathe on the server was ended while it handled this request. Look whether it took effect before you repeat it.</source>
        <translation>この要求の処理中に、サーバー上の Lathe が終了させられました。やり直す前に、反映されたかどうかを確認してください。</translation>
    </message>
    <message>
        <source>The server is still working on %1 earlier requests. Try again later.</source>
        <translation>サーバーはまだ %1 件の要求を処理中です。後でもう一度試してください。</translation>
    </message>
    <message>
        <source>Lathe cannot be sent to the server, because this machine lacks its library %1. Install or build Lathe again.</source>
        <translation>このマシンにライブラリ %1 がないため、Lathe をサーバーに送れません。Lathe をインストールまたはビルドし直してください。</translation>
    </message>
    <message>
        <source>Lathe cannot be sent to the server, because ldd cannot list the libraries of %1. Install or build Lathe again.</source>
        <translation>ldd で %1 のライブラリを一覧できないため、Lathe をサーバーに送れません。Lathe をインストールまたはビルドし直してください。</translation>
    </message>
    <message>
        <source>%1 changed while it was sent to the server. Connect again.</source>
        <translation>サーバーへの送信中に %1 が変更されました。接続し直してください。</translation>
    </message>
    <message>
        <source>Packing Lathe for the server</source>
        <translation>サーバー用に Lathe を圧縮しています</translation>
    </message>
    <message>
        <source>The login on %1 gives no shell, and says: %2 Lathe needs an account that can run commands with ssh.</source>
        <translation>%1 にログインしてもシェルが起動しません。サーバーの応答: %2 Lathe には ssh でコマンドを実行できるアカウントが必要です。</translation>
    </message>
    <message>
        <source>The login on %1 prints more than a megabyte. Keep the shell&apos;s start-up files quiet when the shell is not interactive.</source>
        <translation>%1 へのログイン時に 1 MB を超える出力があります。非対話シェルでは起動ファイルが何も出力しないようにしてください。</translation>
    </message>
    <message>
        <source>Installing Lathe on %1</source>
        <translation>%1 に Lathe をインストールしています</translation>
    </message>
    <message>
        <source>Build Lathe %1 with ./package on a system like the server&apos;s, and unpack its .tar.gz in ~/.lathe-server there, or put its lathe on the server&apos;s PATH.</source>
        <translation>サーバーと同様のシステムで ./package を使って Lathe %1 をビルドし、その .tar.gz をサーバーの ~/.lathe-server に展開するか、その lathe をサーバーの PATH に置いてください。</translation>
    </message>
    <message>
        <source>The libstdc++ on %1 is older than this build of Lathe needs: it lacks %2. Put the folder of a newer one, such as a GCC module&apos;s, on LD_LIBRARY_PATH in the start-up file that the server&apos;s shell reads for ssh commands.</source>
        <translation>%1 の libstdc++ はこの Lathe には古すぎます (%2 がありません)。サーバーのシェルが ssh コマンドの実行時に読む起動ファイルで、GCC モジュールなどの新しい libstdc++ のフォルダーを LD_LIBRARY_PATH に追加してください。</translation>
    </message>
    <message>
        <source>Lathe needs glibc and libstdc++, and does not start on %1: %2.</source>
        <translation>Lathe には glibc と libstdc++ が必要で、%1 では起動できません: %2。</translation>
    </message>
    <message>
        <source>Lathe needs about 200 MB in ~/.lathe-server on %1, but the disk or your quota is full. Make room, or make that folder a link to another disk.</source>
        <translation>%1 の ~/.lathe-server に約 200 MB 必要ですが、ディスクまたはクォータがいっぱいです。空きを作るか、そのフォルダーを別のディスクへのリンクにしてください。</translation>
    </message>
    <message>
        <source>Lathe cannot be installed in ~/.lathe-server on %1: %2. Make that folder writable, or make it a link to a folder that is.</source>
        <translation>%1 の ~/.lathe-server に Lathe をインストールできません: %2。そのフォルダーを書き込み可能にするか、書き込めるフォルダーへのリンクにしてください。</translation>
    </message>
    <message>
        <source>%1 runs %2, but Lathe runs only on Linux. Choose a Linux server.</source>
        <translation>%1 は %2 ですが、Lathe は Linux でのみ動作します。Linux のサーバーを選んでください。</translation>
    </message>
    <message>
        <source>%1 runs %2, but this Lathe is for %3.</source>
        <translation>%1 は %2 ですが、この Lathe は %3 用です。</translation>
    </message>
    <message>
        <source>Programs cannot run from ~/.lathe-server on %1, whose disk is mounted noexec. Make that folder a link to a folder on another disk.</source>
        <translation>%1 の ~/.lathe-server は noexec でマウントされたディスクにあるため、プログラムを実行できません。そのフォルダーを別のディスク上のフォルダーへのリンクにしてください。</translation>
    </message>
    <message>
        <source>Lathe cannot be installed on %1, which has no %2. Install tar, gzip and coreutils there, or add their folder to PATH.</source>
        <translation>%1 に %2 がないため、Lathe をインストールできません。サーバーに tar、gzip、coreutils をインストールするか、そのフォルダーを PATH に追加してください。</translation>
    </message>
    <message>
        <source>Your home folder on %1, %2, cannot be entered. Ask the server&apos;s administrator to create it.</source>
        <translation>%1 のホームフォルダー %2 に移動できません。サーバーの管理者に作成を依頼してください。</translation>
    </message>
    <message>
        <source>Lathe arrived damaged on %1, and was not installed: %2. Connect again.</source>
        <translation>%1 に届いた Lathe が破損していたため、インストールしませんでした: %2。接続し直してください。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost before it answered. Its runs go on.</source>
        <translation>応答が届く前に %1 との接続が切れました。サーバー上の実行は続いています。</translation>
    </message>
    <message>
        <source>Look whether this request took effect before you repeat it.</source>
        <translation>やり直す前に、この要求が反映されたかどうかを確認してください。</translation>
    </message>
    <message>
        <source>ssh said: %1</source>
        <translation>ssh のメッセージ: %1</translation>
    </message>
    <message>
        <source>The host key of %1 has changed, so it may be another machine. Ask its administrator. If the change is real, remove the old key with ssh-keygen -R %2.</source>
        <translation>%1 のホスト鍵が変わっており、別のマシンの可能性があります。管理者に確認してください。正当な変更であれば、ssh-keygen -R %2 で古い鍵を削除してください。</translation>
    </message>
    <message>
        <source>The host key of %1 is not known yet. Run ssh %2 in a terminal, check the fingerprint, and accept it.</source>
        <translation>%1 のホスト鍵はまだ登録されていません。端末で ssh %2 を実行し、フィンガープリントを確認して承認してください。</translation>
    </message>
    <message>
        <source>%1 refused the login. Check the user name, and that it has your key (ssh-copy-id %2) or that the password is right.</source>
        <translation>%1 がログインを拒否しました。ユーザー名と、鍵が登録されているか (ssh-copy-id %2)、またはパスワードが正しいかを確認してください。</translation>
    </message>
    <message>
        <source>The host %1 is unknown. Check its name, the network or the VPN, and ~/.ssh/config.</source>
        <translation>ホスト %1 が見つかりません。名前、ネットワークや VPN、~/.ssh/config を確認してください。</translation>
    </message>
    <message>
        <source>%1 cannot be reached. Check its name and port, the network or the VPN, and that it is running.</source>
        <translation>%1 に接続できません。名前とポート、ネットワークや VPN、サーバーが動いているかを確認してください。</translation>
    </message>
    <message>
        <source>ssh cannot be started. Install OpenSSH&apos;s client, or correct LATHE_SSH.</source>
        <translation>ssh を起動できません。OpenSSH のクライアントをインストールするか、LATHE_SSH を修正してください。</translation>
    </message>
    <message>
        <source>The connection to %1 was closed. See whether ssh %2 works in a terminal.</source>
        <translation>%1 との接続が閉じられました。端末で ssh %2 が使えるか確認してください。</translation>
    </message>
    <message>
        <source>The login to %1 was cancelled.</source>
        <translation>%1 へのログインはキャンセルされました。</translation>
    </message>
    <message>
        <source>Logging in to %1</source>
        <translation>%1 にログイン中</translation>
    </message>
    <message>
        <source>Logging in to %1: %2</source>
        <translation>%1 にログイン中: %2</translation>
    </message>
    <message>
        <source>%1 did not answer within %2 seconds. Check its name and port, the network or the VPN, and that it is running.</source>
        <translation>%1 が %2 秒以内に応答しませんでした。名前とポート、ネットワークや VPN、サーバーが動いているかを確認してください。</translation>
    </message>
    <message>
        <source>Lathe did not start on %1.</source>
        <translation>%1 で Lathe が起動しませんでした。</translation>
    </message>
    <message>
        <source>%1 has Lathe %2, but this is Lathe %3. Install the same version there.</source>
        <translation>%1 の Lathe は %2 ですが、こちらは %3 です。サーバーに同じバージョンをインストールしてください。</translation>
    </message>
    <message>
        <source>Connecting to %1</source>
        <translation>%1 に接続中</translation>
    </message>
    <message>
        <source>Launching on %1</source>
        <translation>%1 で開始中</translation>
    </message>
    <message>
        <source>Listing %1</source>
        <translation>%1 を読み込み中</translation>
    </message>
    <message>
        <source>Type the server&apos;s name, as you would after ssh.</source>
        <translation>ssh の後に書くのと同じように、サーバー名を入力してください。</translation>
    </message>
    <message>
        <source>The port must be a number from 1 to 65535, or empty.</source>
        <translation>ポートは 1 から 65535 の数値にするか、空欄にしてください。</translation>
    </message>
    <message>
        <source>HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids asking the hub.</source>
        <translation>HF_HUB_OFFLINE または TRANSFORMERS_OFFLINE により、ハブに問い合わせできません。</translation>
    </message>
    <message>
        <source>only LibTorch&apos;s libraries for the CPU are here yet. lathe fetch, or the first run on a GPU, gets the rest</source>
        <translation>LibTorch はまだ CPU 用のライブラリしかありません。残りは lathe fetch か、GPU での最初の実行時に取得されます</translation>
    </message>
    <message>
        <source>Installing LibTorch</source>
        <translation>LibTorch をインストールしています</translation>
    </message>
    <message>
        <source>%1 asks for %2, which you did not name, so it is sent only if the hub serves it without your token. To send a private model, name it in the job or with --set.</source>
        <translation>%1 が %2 を要求していますが、指定されたモデルではないため、トークンなしでハブから取得できる場合にのみ送信します。非公開のモデルを送るには、ジョブか --set で名前を指定してください。</translation>
    </message>
    <message>
        <source>Sending %1 to %2</source>
        <translation>%1 を %2 に送信しています</translation>
    </message>
    <message>
        <source>%1 cannot fetch LibTorch, and this machine has none to send.</source>
        <translation>%1 は LibTorch を取得できず、このマシンにも送れる LibTorch がありません。</translation>
    </message>
    <message>
        <source>%1 cannot fetch LibTorch %2, and this machine&apos;s is %3. Set LATHE_TORCH_ROOT there to a copy of the version that it needs.</source>
        <translation>%1 は LibTorch %2 を取得できず、このマシンにあるのは %3 です。サーバーの LATHE_TORCH_ROOT に必要なバージョンのコピーを設定してください。</translation>
    </message>
    <message>
        <source>%1 needs LibTorch with CUDA and cannot fetch it, but this machine&apos;s, in %2, has no CUDA. Set compute.device to cpu, or set LATHE_TORCH_ROOT on either machine to a copy with CUDA.</source>
        <translation>%1 には CUDA 対応の LibTorch が必要ですが取得できず、このマシンの %2 にあるものは CUDA に対応していません。compute.device を cpu にするか、どちらかのマシンの LATHE_TORCH_ROOT に CUDA 対応のコピーを設定してください。</translation>
    </message>
    <message>
        <source>Sending LibTorch to %1, once</source>
        <translation>LibTorch を %1 に送信しています (初回のみ)</translation>
    </message>
    <message>
        <source>The glibc on %1 is older than this build of Lathe needs: it lacks %2. The archive that is built on Debian 12 needs only glibc 2.34.</source>
        <translation>%1 の glibc はこの Lathe には古すぎます (%2 がありません)。Debian 12 でビルドしたアーカイブなら glibc 2.34 で動作します。</translation>
    </message>
    <message>
        <source>%1 is a link that leads out of the working directory, so it will lead nowhere on the server.</source>
        <translation>%1 は作業ディレクトリの外を指すリンクなので、サーバーではリンク切れになります。</translation>
    </message>
    <message>
        <source>Arrow cannot write Parquet: %1</source>
        <translation>Arrow が Parquet を書き込めません: %1</translation>
    </message>
    <message>
        <source>left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>labelled</source>
        <translation>ラベル付き</translation>
    </message>
    <message>
        <source>Reusing the candidates</source>
        <translation>候補を再利用中</translation>
    </message>
    <message>
        <source>Finding candidates</source>
        <translation>候補を検索中</translation>
    </message>
    <message>
        <source>The column %1 is compared with %2, which has similar contents.</source>
        <translation>列 %1 は、内容が似ている %2 と比較します。</translation>
    </message>
    <message>
        <source>%1: these columns look like keys, and are not compared: %2.</source>
        <translation>%1: 次の列はキーとみなし、比較しません: %2。</translation>
    </message>
    <message>
        <source>These columns have no partner, and are not compared: %1 on the left, and %2 on the right. To pair them, set data.left and data.right.</source>
        <translation>次の列は対応する列がないため比較しません。左: %1、右: %2。対応付けるには data.left と data.right を設定してください。</translation>
    </message>
    <message>
        <source>%1 has nothing to compare: all its columns are ids. Name the columns to compare in data.left.</source>
        <translation>%1 には比較するものがありません。すべての列が ID です。比較する列を data.left で指定してください。</translation>
    </message>
    <message>
        <source>%1 and %2 have nothing to compare: apart from ids, no column of one is like a column of the other. Pair them with data.left and data.right.</source>
        <translation>%1 と %2 には比較するものがありません。ID 以外に互いに似た列がありません。data.left と data.right で対応付けてください。</translation>
    </message>
    <message>
        <source>%1 has %2 to compare, and the limit is %3. Name those that identify a record in data.left.</source>
        <translation>%1 の比較対象は %2 ですが、上限は %3 です。レコードを識別する列を data.left で指定してください。</translation>
    </message>
    <message>
        <source>%1 has nothing to compare: its column %2 is empty in every row, and no other compared column has values.</source>
        <translation>%1 には比較するものがありません。列 %2 はすべての行で空で、ほかの比較列にも値がありません。</translation>
    </message>
    <message>
        <source>data.left has %1 and data.right has %2. They are compared in pairs, so they must have the same number.</source>
        <translation>data.left は %1、data.right は %2 個です。対にして比較するため、同じ数にしてください。</translation>
    </message>
    <message>
        <source>With one table, each column is compared with itself. Remove data.right, or set data.right_table.</source>
        <translation>テーブルが 1 つの場合、各列は同じ列と比較されます。data.right を削除するか、data.right_table を設定してください。</translation>
    </message>
    <message>
        <source>The cross-encoder was trained on the fields %1, but %2 has no column %3.</source>
        <translation>クロスエンコーダーはフィールド %1 で学習されましたが、%2 に列 %3 がありません。</translation>
    </message>
    <message>
        <source>%1 has only one column (read as %2), but each row needs two ids.</source>
        <translation>%1 には列が 1 つしかありません（%2 として読み込み）。各行に ID が 2 つ必要です。</translation>
    </message>
    <message>
        <source>Cannot tell which column of %1 says whether a pair matches. Call it label.</source>
        <translation>%1 のどの列がペアの一致を表すのか判別できません。その列の名前を label にしてください。</translation>
    </message>
    <message>
        <source>%1 says that the record %2 is not a match of itself.</source>
        <translation>%1 では、レコード %2 がそれ自身と不一致になっています。</translation>
    </message>
    <message>
        <source>The label of %1 and %2 contradicts the one at %3.</source>
        <translation>%1 と %2 のラベルが、%3 のラベルと矛盾しています。</translation>
    </message>
    <message>
        <source>The label that %1 and %2 differ contradicts other labels, which join them through a chain of matches.</source>
        <translation>%1 と %2 が異なるというラベルは、一致の連鎖で両者をつなぐほかのラベルと矛盾しています。</translation>
    </message>
    <message>
        <source>The match of %1 and %2 contradicts matching.relation, as %3 gives one of them another match.</source>
        <translation>%1 と %2 の一致は matching.relation と矛盾します。%3 で一方に別の一致が与えられています。</translation>
    </message>
    <message>
        <source>%1: the id %2 has a cluster already, at %3.</source>
        <translation>%1: ID %2 のクラスターは %3 ですでに指定されています。</translation>
    </message>
    <message>
        <source>The run %1 has not finished, so it has no pairs to show yet.</source>
        <translation>実行 %1 は完了していないため、表示できるペアはまだありません。</translation>
    </message>
    <message>
        <source>This answer was not stored: %1.</source>
        <translation>この回答は保存されませんでした: %1。</translation>
    </message>
    <message>
        <source>This answer was not stored: both ids are of one record.</source>
        <translation>この回答は保存されませんでした。2 つの ID が同じレコードを指しています。</translation>
    </message>
    <message>
        <source>A cross-encoder finds the labelled records by their ids, and these tables have no id column.</source>
        <translation>クロスエンコーダーはラベル付きレコードを ID で探しますが、これらのテーブルには ID 列がありません。</translation>
    </message>
    <message>
        <source>Both tables are the same file, so the job finds its duplicates.</source>
        <translation>2 つのテーブルが同じファイルのため、その中の重複を探します。</translation>
    </message>
    <message>
        <source>matching.relation is for two tables. One table&apos;s duplicates form clusters of any size.</source>
        <translation>matching.relation はテーブルが 2 つの場合の設定です。1 つのテーブルの重複は任意の大きさのクラスターになります。</translation>
    </message>
    <message>
        <source>%1 is the result of a job with another number of tables.</source>
        <translation>%1 は、テーブルの数が異なるジョブの結果です。</translation>
    </message>
    <message>
        <source>%1 has %2 (read as %3), so there is nothing to compare.</source>
        <translation>%1 は %2 しかないため（%3 として読み込み）、比較するものがありません。</translation>
    </message>
    <message>
        <source>%1 has no id column, so a record&apos;s id is its row&apos;s number, from 0.</source>
        <translation>%1 に ID 列がないため、0 から数えた行番号をレコードの ID にします。</translation>
    </message>
    <message>
        <source>%1 has no label column, so each of its pairs is a match.</source>
        <translation>%1 にラベル列がないため、すべてのペアを一致とみなします。</translation>
    </message>
    <message>
        <source>%1 has %2 without a label, which count for nothing.</source>
        <translation>%1 にはラベルのない行が %2 あります。これらは使われません。</translation>
    </message>
    <message>
        <source>compute.ranks has no effect: one process matches the records, on all its threads.</source>
        <translation>compute.ranks は効果がありません。1 つのプロセスがすべてのスレッドでレコードを照合します。</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Compared</source>
        <translation>比較する</translation>
    </message>
    <message>
        <source>With %1</source>
        <translation>%1 と比較</translation>
    </message>
    <message>
        <source>Two tables</source>
        <translation>2 つのテーブル</translation>
    </message>
    <message>
        <source>Finds the customers that are also suppliers, in two generated tables, without labels.</source>
        <translation>生成された 2 つのテーブルから、仕入先でもある顧客をラベルなしで見つけます。</translation>
    </message>
    <message>
        <source>A table with one record in each row. Alone, the job finds its duplicates.</source>
        <translation>1 行に 1 レコードのテーブル。これだけを指定すると、その中の重複を探します。</translation>
    </message>
    <message>
        <source>The table in which to find the left table&apos;s records.</source>
        <translation>左テーブルのレコードを探す先のテーブル。</translation>
    </message>
    <message>
        <source>The columns to compare. By default, all that both tables have, except ids.</source>
        <translation>比較する列。既定では、両方のテーブルにある ID 以外のすべての列。</translation>
    </message>
    <message>
        <source>The right table&apos;s columns, in the same order.</source>
        <translation>右テーブルの列。同じ順序で指定します。</translation>
    </message>
    <message>
        <source>Id column</source>
        <translation>ID 列</translation>
    </message>
    <message>
        <source>By default the one called id, else another unique key, else the row&apos;s number from 0.</source>
        <translation>既定では id という列、なければ別の一意なキー、それもなければ 0 から数えた行番号。</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>ラベル</translation>
    </message>
    <message>
        <source>Pairs to learn from: a left id, a right id, and 1 or 0. They are never overruled.</source>
        <translation>学習に使うペア。左の ID、右の ID、1 または 0。ラベルが覆されることはありません。</translation>
    </message>
    <message>
        <source>Truth</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Every true pair of ids, or for one table each id and its cluster. It only measures the result.</source>
        <translation>正しい ID のペアすべて。テーブルが 1 つなら各 ID とそのクラスター。結果の評価だけに使います。</translation>
    </message>
    <message>
        <source>Earlier result</source>
        <translation>以前の結果</translation>
    </message>
    <message>
        <source>A match run&apos;s output folder. Its cluster ids are kept, and its candidates are reused if the tables are the same.</source>
        <translation>照合の実行の出力フォルダー。クラスター ID を引き継ぎ、テーブルが同じなら候補も再利用します。</translation>
    </message>
    <message>
        <source>Records in a part</source>
        <translation>パートあたりのレコード数</translation>
    </message>
    <message>
        <source>Records whose candidates are found and saved together. One part is one step.</source>
        <translation>候補をまとめて検索し保存するレコード数。1 パートが 1 ステップです。</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候補</translation>
    </message>
    <message>
        <source>How many nearest records each record is compared with.</source>
        <translation>各レコードと比較する近傍レコードの数。</translation>
    </message>
    <message>
        <source>Relation</source>
        <translation>対応関係</translation>
    </message>
    <message>
        <source>For two tables. With many-to-one, several left records can match one right record. auto detects it from the records and the labels.</source>
        <translation>テーブルが 2 つの場合の設定。many-to-one では、複数の左レコードが 1 つの右レコードに一致できます。auto はレコードとラベルから判定します。</translation>
    </message>
    <message>
        <source>The lowest score of a match. By default, the one with the highest expected F1.</source>
        <translation>一致とみなす最低スコア。既定では、F1 の期待値が最大になる値。</translation>
    </message>
    <message>
        <source>Cross-encoder</source>
        <translation>クロスエンコーダー</translation>
    </message>
    <message>
        <source>A trained cross-encoder, which gives a second opinion on the pairs in doubt.</source>
        <translation>学習済みのクロスエンコーダー。判断の難しいペアを追加で評価します。</translation>
    </message>
    <message>
        <source>Cross-encoder pairs</source>
        <translation>クロスエンコーダーのペア数</translation>
    </message>
    <message>
        <source>The most pairs that the cross-encoder scores.</source>
        <translation>クロスエンコーダーが評価するペア数の上限。</translation>
    </message>
    <message>
        <source>Match tables</source>
        <translation>テーブル照合</translation>
    </message>
    <message>
        <source>Finds the records of two tables that are the same thing, or one table&apos;s duplicates. It needs no labels.</source>
        <translation>2 つのテーブルで同じものを指すレコード、または 1 つのテーブルの重複を見つけます。ラベルは不要です。</translation>
    </message>
    <message>
        <source>One table of records, to find its duplicates, or two, to match them.</source>
        <translation>重複を探すならレコードのテーブルを 1 つ、照合するなら 2 つ。</translation>
    </message>
    <message>
        <source>The relation is %1.</source>
        <translation>対応関係は %1 です。</translation>
    </message>
    <message>
        <source>Both tables repeat some records so often that their pairs are too many to list, so each copy is matched with only %1 of the others.</source>
        <translation>両方のテーブルに同じレコードが非常に多く、ペアをすべて列挙できないため、各コピーは相手側の %1 件とだけ照合されます。</translation>
    </message>
    <message>
        <source>The labels taught how the tables spell %1: %2% of held-out matches now beat a hundred other partners, and %3% did without.</source>
        <translation>ラベルから %1 の表記の対応を学習しました。ホールドアウトした一致のうち、ほかの 100 件の相手に勝つものは %2% です（学習前は %3%）。</translation>
    </message>
    <message>
        <source>The pairs of %1 are too many to list, so matches.csv has only those that were compared directly. clusters.csv is complete.</source>
        <translation>%1 はペアが多すぎて列挙できないため、matches.csv には直接比較したペアだけがあります。clusters.csv は完全です。</translation>
    </message>
    <message>
        <source>%1 cluster</source>
        <translation>%1 個のクラスター</translation>
    </message>
    <message>
        <source>%1 clusters</source>
        <translation>%1 個のクラスター</translation>
    </message>
    <message>
        <source>%1 candidate</source>
        <translation>%1 件の候補</translation>
    </message>
    <message>
        <source>%1 candidates</source>
        <translation>%1 件の候補</translation>
    </message>
    <message>
        <source>%1 record</source>
        <translation>%1 件のレコード</translation>
    </message>
    <message>
        <source>%1 records</source>
        <translation>%1 件のレコード</translation>
    </message>
    <message>
        <source>Comparing %1</source>
        <translation>%1を比較中</translation>
    </message>
    <message>
        <source>Writing the matches</source>
        <translation>一致を書き込み中</translation>
    </message>
    <message>
        <source>The job says so.</source>
        <translation>ジョブで指定されています。</translation>
    </message>
    <message>
        <source>Estimating the weights</source>
        <translation>重みを推定中</translation>
    </message>
    <message>
        <source>Scoring %1</source>
        <translation>%1をスコアリング中</translation>
    </message>
    <message>
        <source>Clustering along %1</source>
        <translation>%1からクラスタリング中</translation>
    </message>
    <message>
        <source>Learning from %1</source>
        <translation>%1から学習中</translation>
    </message>
    <message>
        <source>Asking the cross-encoder about %1</source>
        <translation>クロスエンコーダーで %1 を評価中</translation>
    </message>
    <message>
        <source>%1 is not the output folder of a finished match run.</source>
        <translation>%1 は、完了した照合の実行の出力フォルダーではありません。</translation>
    </message>
    <message>
        <source>%1 is damaged. Run the match job again.</source>
        <translation>%1 は破損しています。照合ジョブをもう一度実行してください。</translation>
    </message>
    <message>
        <source>%1 has no pair %2.</source>
        <translation>%1 にペア %2 はありません。</translation>
    </message>
    <message>
        <source>the table</source>
        <translation>テーブル</translation>
    </message>
    <message>
        <source>the left table</source>
        <translation>左テーブル</translation>
    </message>
    <message>
        <source>the right table</source>
        <translation>右テーブル</translation>
    </message>
    <message>
        <source>the id %1 is not in %2</source>
        <translation>ID %1 は %2 にありません</translation>
    </message>
    <message>
        <source>%1: the id in column %2 is empty. Every record needs its own id.</source>
        <translation>%1: 列 %2 の ID が空です。各レコードに固有の ID が必要です。</translation>
    </message>
    <message>
        <source>%1: the id %2 in column %3 is repeated from %4. Every record needs its own id.</source>
        <translation>%1: 列 %3 の ID %2 が %4 と重複しています。各レコードに固有の ID が必要です。</translation>
    </message>
    <message>
        <source>This answer was not stored.</source>
        <translation>この回答は保存されませんでした。</translation>
    </message>
    <message>
        <source>There are no labels to learn from yet. Answer some pairs first.</source>
        <translation>学習に使えるラベルがまだありません。先にいくつかのペアに回答してください。</translation>
    </message>
    <message>
        <source>Of the records with an all but equal partner, %1 of %2 on the left and %3 of %4 on the right have several.</source>
        <translation>ほぼ等しい相手があるレコードのうち、相手が複数あるのは左で %2 件中 %1 件、右で %4 件中 %3 件です。</translation>
    </message>
    <message>
        <source>The labels give several matches to %1 on the left and %2 on the right.</source>
        <translation>ラベルでは、左の %1と右の %2 件に複数の一致があります。</translation>
    </message>
    <message>
        <source>The column %1 has dates such as %2, which can have the day or the month first. Set data.date_order.</source>
        <translation>列 %1 には %2 のような日付があり、日と月のどちらが先か判別できません。data.date_order を設定してください。</translation>
    </message>
    <message>
        <source>ICU cannot transliterate: %1</source>
        <translation>ICU で翻字できません: %1</translation>
    </message>
    <message>
        <source>The first row of %1 is 0,1, which may be two ids or the header that pandas writes for columns without names. Start the file with the names left_id,right_id.</source>
        <translation>%1 の最初の行は 0,1 です。2 つの ID か、名前のない列に pandas が書くヘッダーか判別できません。ファイルの先頭に列名 left_id,right_id を書いてください。</translation>
    </message>
    <message>
        <source>%1 has the right table&apos;s ids first.</source>
        <translation>%1 では右テーブルの ID が先にあります。</translation>
    </message>
    <message>
        <source>%1 gives each record a cluster, but labels are pairs: two ids, and 1 or 0. Known clusters can measure the result, as data.truth.</source>
        <translation>%1 は各レコードにクラスターを与えていますが、ラベルはペア（2 つの ID と 1 または 0）です。既知のクラスターは data.truth として結果の評価に使えます。</translation>
    </message>
    <message>
        <source>%1 has no true pair, so every match counts as wrong.</source>
        <translation>%1 に正解のペアがないため、すべての一致が誤りとして数えられます。</translation>
    </message>
    <message>
        <source>The column %1 of %2 is the truth, so it must not be compared. Name the other columns in data.left.</source>
        <translation>%2 の列 %1 は正解なので、比較に使えません。ほかの列を data.left で指定してください。</translation>
    </message>
    <message>
        <source>Of the records that are clearly another&apos;s nearest, %1 of %2 on the left and %3 of %4 on the right are that of several.</source>
        <translation>別のレコードの明確な最近傍であるレコードのうち、複数の最近傍であるのは左で %2 件中 %1 件、右で %4 件中 %3 件です。</translation>
    </message>
    <message>
        <source>Reading %1</source>
        <translation>%1 を読み込み中</translation>
    </message>
    <message>
        <source>The worker (rank %1) stalled, and the others waited %2 s for it. compute.rank_timeout sets that time.</source>
        <translation>ワーカー (ランク %1) が停止したままで、他のランクは %2 秒待ちました。この時間は compute.rank_timeout で設定します。</translation>
    </message>
    <message>
        <source>NCCL failed: %1 To do without it, set compute.backend to gloo.</source>
        <translation>NCCL が失敗しました: %1 NCCL を使わない場合は compute.backend を gloo にしてください。</translation>
    </message>
    <message>
        <source>compute.backend is gloo</source>
        <translation>compute.backend が gloo です</translation>
    </message>
    <message>
        <source>a rank has a MIG instance</source>
        <translation>MIG インスタンスを使うランクがあります</translation>
    </message>
    <message>
        <source>compute.backend is nccl, but %1.</source>
        <translation>compute.backend は nccl ですが、%1。</translation>
    </message>
    <message>
        <source>GLOO_SOCKET_IFNAME names %1, which is no network interface of %2.</source>
        <translation>GLOO_SOCKET_IFNAME の %1 は %2 のネットワークインターフェースではありません。</translation>
    </message>
    <message>
        <source>%1 has no address that the other ranks can reach. Set GLOO_SOCKET_IFNAME to the network interface that they share.</source>
        <translation>%1 には他のランクから到達できるアドレスがありません。GLOO_SOCKET_IFNAME に共通のネットワークインターフェースを設定してください。</translation>
    </message>
    <message>
        <source>lathe doctor says more.</source>
        <translation>詳しくは lathe doctor を実行してください。</translation>
    </message>
    <message>
        <source>Memory ran out even in %1. Resume on a device with more of it free, or train a smaller model.</source>
        <translation>%1でもメモリが不足しました。空きの多いデバイスで再開するか、より小さいモデルを学習してください。</translation>
    </message>
    <message>
        <source>Tokenizing the pairs</source>
        <translation>ペアをトークン化中</translation>
    </message>
    <message>
        <source>micro-batches of %1 with gradient checkpointing</source>
        <translation>勾配チェックポイント付きの %1 行のマイクロバッチ</translation>
    </message>
    <message>
        <source>micro-batches of %1</source>
        <translation>%1 行のマイクロバッチ</translation>
    </message>
    <message>
        <source>auto takes a GPU when there is one, and refuses the run if that cannot be used.</source>
        <translation>auto は GPU があればそれを使い、その GPU を使えない場合は実行を拒否します。</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>バックエンド</translation>
    </message>
    <message>
        <source>How ranks communicate. auto is NCCL when each has a GPU of its own, else Gloo.</source>
        <translation>ランク間の通信方式。auto は各ランクに専用の GPU があれば NCCL、なければ Gloo です。</translation>
    </message>
    <message>
        <source>Rank timeout</source>
        <translation>ランクのタイムアウト</translation>
    </message>
    <message>
        <source>Seconds that ranks wait for one that has stalled. It must outlast rank 0&apos;s slowest checkpoint, and its tokenizing.</source>
        <translation>停止したランクを他のランクが待つ秒数。ランク 0 の最も遅いチェックポイント保存やトークン化より長くしてください。</translation>
    </message>
    <message>
        <source>The most rows in a forward pass of a rank; gradients accumulate up to the batch size. 0 is the whole batch, or for an encoder as many as fit. Except for learned merges, it halves when memory runs out.</source>
        <translation>1 ランクの順伝播あたりの最大行数。勾配はバッチサイズまで累積されます。0 はバッチ全体、エンコーダーではメモリに収まる行数です。学習マージ以外では、メモリが不足すると半分になります。</translation>
    </message>
    <message>
        <source>Gradient checkpointing</source>
        <translation>勾配チェックポイント</translation>
    </message>
    <message>
        <source>Recomputes activations in the backward pass. It gives the same weights with less memory, in a third more time. auto does so when memory is short.</source>
        <translation>逆伝播で活性値を再計算します。同じ重みが少ないメモリで得られ、時間は約 3 分の 1 増えます。auto はメモリが足りないときに使います。</translation>
    </message>
    <message>
        <source>This machine has a GPU, but %1.</source>
        <translation>このマシンには GPU がありますが、%1。</translation>
    </message>
    <message>
        <source>To compute on the CPU, set compute.device to cpu.</source>
        <translation>CPU で計算するには compute.device を cpu にしてください。</translation>
    </message>
    <message>
        <source>Training needs about %1 even in %2, and a rank has %3 on the %4. Take a smaller model.source, or set model.freeze_embeddings.</source>
        <translation>学習には%2でも約 %1 が必要ですが、%4 で 1 ランクが使えるのは %3 です。より小さい model.source を選ぶか、model.freeze_embeddings を設定してください。</translation>
    </message>
    <message>
        <source>On the %1, training takes %2.</source>
        <translation>%1 では%2で学習します。</translation>
    </message>
    <message>
        <source>No build of LibTorch serves this driver and GPU together.</source>
        <translation>このドライバーと GPU の組み合わせに対応する LibTorch のビルドはありません。</translation>
    </message>
    <message>
        <source>Set LATHE_TORCH_ROOT to a build for CUDA %1, or unset it.</source>
        <translation>LATHE_TORCH_ROOT を CUDA %1 用のビルドに設定するか、設定を解除してください。</translation>
    </message>
    <message>
        <source>To install the build for CUDA %1, run: LATHE_CUDA=%2 %3 fetch.</source>
        <translation>CUDA %1 用のビルドをインストールするには、次を実行してください: LATHE_CUDA=%2 %3 fetch</translation>
    </message>
    <message>
        <source>LibTorch for CUDA %1 has no kernels for the %2, of compute capability %3</source>
        <translation>CUDA %1 用の LibTorch には %2 (Compute Capability %3) 向けのカーネルがありません</translation>
    </message>
    <message>
        <source>LibTorch for CUDA %1 needs NVIDIA driver %2 or later, and this one is %3</source>
        <translation>CUDA %1 用の LibTorch には NVIDIA ドライバー %2 以降が必要で、現在のものは %3 です</translation>
    </message>
    <message>
        <source>LATHE_CUDA is %1, but LibTorch is built for CUDA %2.</source>
        <translation>LATHE_CUDA は %1 ですが、LibTorch のビルドは CUDA %2 用です。</translation>
    </message>
    <message>
        <source>the NVIDIA driver was updated while it ran; restart the machine</source>
        <translation>NVIDIA ドライバーが動作中に更新されました。マシンを再起動してください</translation>
    </message>
    <message>
        <source>no GPU answers the NVIDIA driver; see what nvidia-smi says</source>
        <translation>NVIDIA ドライバーに応答する GPU がありません。nvidia-smi の出力を確認してください</translation>
    </message>
    <message>
        <source>Set TMPDIR to a folder with room for a copy of the tables.</source>
        <translation>テーブルのコピーを置ける空きのあるフォルダーを TMPDIR に設定してください。</translation>
    </message>
    <message>
        <source>The model is %1, since %2 needs a GPU with 12 GB.</source>
        <translation>%2 には 12 GB の GPU が必要なため、モデルは %1 になります。</translation>
    </message>
    <message>
        <source>%1 has the columns %2 (read as %3). Set data.label to the one that holds the classes.</source>
        <translation>%1 の列は %2 です（%3 として読み込み）。クラスが入っている列を data.label に指定してください。</translation>
    </message>
    <message>
        <source>data.text has the label column, %1. Take it out, or set data.label.</source>
        <translation>data.text にラベル列 %1 が含まれています。取り除くか、data.label を指定してください。</translation>
    </message>
    <message>
        <source>%1 has %2 without text.</source>
        <translation>%1 にはテキストのない行が %2 あります。</translation>
    </message>
    <message>
        <source>The model reads only the first %1 tokens.</source>
        <translation>モデルが読むのは先頭の %1 トークンだけです。</translation>
    </message>
    <message>
        <source>Start again with a lower training.learning_rate or another seed, and check that the labels belong to their rows.</source>
        <translation>training.learning_rate を下げるかシードを変えてやり直し、ラベルが各行に対応しているか確認してください。</translation>
    </message>
    <message>
        <source>Training has collapsed to one class: every validation row gets the same answer.</source>
        <translation>学習が 1 つのクラスに崩壊しました。検証データのすべての行に同じ答えを返しています。</translation>
    </message>
    <message>
        <source>Training may have collapsed to one class: its loss is no lower than that of giving every row the same answer.</source>
        <translation>学習が 1 つのクラスに崩壊したおそれがあります。損失が、すべての行に同じ答えを返す場合より下がっていません。</translation>
    </message>
    <message>
        <source>The model has collapsed to one class: every validation row gets the same answer.</source>
        <translation>モデルは 1 つのクラスに崩壊しています。検証データのすべての行に同じ答えを返します。</translation>
    </message>
    <message>
        <source>Label smoothing</source>
        <translation>ラベル平滑化</translation>
    </message>
    <message>
        <source>The part of each row&apos;s target that is spread over all classes. 0 is off.</source>
        <translation>各行の正解のうち、全クラスに分散させる割合です。0 で無効になります。</translation>
    </message>
    <message>
        <source>The MLP takes rows, or summaries of sequences; the others take channels by time. auto is mlp for rows, and for sequences rocket: random convolutions under a linear layer.</source>
        <translation>MLP は行または系列の要約を、その他はチャンネル×時間を入力とします。auto は、行なら mlp、系列なら rocket（ランダム畳み込みと線形層）です。</translation>
    </message>
    <message>
        <source>By default 256 and 128 for the MLP; 3 layers of 96 for the CNN; else 64, in 2 layers for the Transformer, and 1 in both directions for the GRU and LSTM. For a rocket, the number of kernels: 2,688.</source>
        <translation>既定では MLP が 256 と 128、CNN が 96 の 3 層です。その他は 64 で、Transformer は 2 層、GRU と LSTM は双方向 1 層です。rocket ではカーネル数で、2,688 です。</translation>
    </message>
    <message>
        <source>Otherwise 0.1 for the CNN.</source>
        <translation>それ以外の場合、CNN では 0.1 です。</translation>
    </message>
    <message>
        <source>The model reads codes without their hyphens and slashes, as KXTG9343 for KX-TG9343. model.join_codes turns that off.</source>
        <translation>モデルは型番をハイフンとスラッシュなしで読みます（KX-TG9343 は KXTG9343）。model.join_codes で無効にできます。</translation>
    </message>
    <message>
        <source>A pretrained encoder. By default %1, for text in other scripts %2, or on a GPU with 12 GB or more %3.</source>
        <translation>事前学習済みエンコーダーです。既定は %1、他の文字体系のテキストでは %2、12 GB 以上の GPU では %3 です。</translation>
    </message>
    <message>
        <source>Join codes</source>
        <translation>型番の連結</translation>
    </message>
    <message>
        <source>Reads words of letters and digits without their hyphens and slashes. By default if that gives one match in fifty a word in common.</source>
        <translation>英字と数字からなる語を、ハイフンとスラッシュなしで読みます。既定では、一致ペアの 50 件に 1 件以上で共通の語が増える場合に有効です。</translation>
    </message>
    <message>
        <source>Otherwise 0.5 for a hidden size up to 512.</source>
        <translation>それ以外の場合、隠れ層サイズが 512 以下なら 0.5 です。</translation>
    </message>
    <message>
        <source>The tokenizer in %1 puts no class token before a text, which the model needs.</source>
        <translation>%1 のトークナイザーは、モデルに必要なクラストークンをテキストの前に付けません。</translation>
    </message>
    <message>
        <source>int8 is for a pretrained or fine-tuned encoder on a CPU.</source>
        <translation>int8 は、CPU 上の事前学習済みまたはファインチューニング済みエンコーダー用です。</translation>
    </message>
    <message>
        <source>For a model that reads one text, when the file is a table. By default the one called text, or the only one.</source>
        <translation>1 つのテキストを読むモデルで、ファイルが表の場合に使います。既定では text という列、または唯一の列です。</translation>
    </message>
    <message>
        <source>A trained model, such as a run&apos;s output folder, or a sentence-transformers model.</source>
        <translation>実行の output フォルダーなどの学習済みモデル、または sentence-transformers のモデルです。</translation>
    </message>
    <message>
        <source>In tokens. 0 takes the length from training, or a sentence-transformers model&apos;s own; for other models, at most 512.</source>
        <translation>トークン数です。0 では学習時の長さ、または sentence-transformers のモデル自身の長さを使います。その他のモデルでは最大 512 です。</translation>
    </message>
    <message>
        <source>int8 runs an encoder faster and less exactly, on a CPU with AVX-512 VNNI.</source>
        <translation>int8 は、AVX-512 VNNI を備えた CPU で、精度を少し落としてエンコーダーを高速に実行します。</translation>
    </message>
    <message>
        <source>The model reads the columns %1. Remove data.text, and give the file those.</source>
        <translation>モデルは列 %1 を読みます。data.text を削除し、ファイルにこれらの列を用意してください。</translation>
    </message>
    <message>
        <source>The labelled texts to learn from.</source>
        <translation>学習に使うラベル付きテキストです。</translation>
    </message>
    <message>
        <source>Text columns</source>
        <translation>テキスト列</translation>
    </message>
    <message>
        <source>What the model reads, in this order. By default the column called text, or the only one that holds text.</source>
        <translation>モデルがこの順に読む列です。既定では text という列、またはテキストを含む唯一の列です。</translation>
    </message>
    <message>
        <source>A pretrained encoder. By default %1, or for text in other scripts %2.</source>
        <translation>事前学習済みエンコーダーです。既定は %1、他の文字体系のテキストでは %2 です。</translation>
    </message>
    <message>
        <source>In tokens. A longer text loses its end. By default 128, or as many as long texts need, up to 512.</source>
        <translation>トークン数です。長いテキストは末尾が切り捨てられます。既定は 128 で、長いテキストでは最大 512 まで増えます。</translation>
    </message>
    <message>
        <source>By default from 3 to 20, for about 2,400 steps.</source>
        <translation>既定では約 2,400 ステップになるよう、3 から 20 の間で決まります。</translation>
    </message>
    <message>
        <source>Classify texts</source>
        <translation>テキストを分類</translation>
    </message>
    <message>
        <source>Trains a pretrained encoder to give each text its class.</source>
        <translation>各テキストのクラスを答えるよう、事前学習済みエンコーダーを学習させます。</translation>
    </message>
    <message>
        <source>A table with a column of texts and a column of classes.</source>
        <translation>テキストの列とクラスの列がある表。</translation>
    </message>
    <message>
        <source>%1 has no trained head that picks one of %2. Fine-tune it with a text-classifier job first.</source>
        <translation>%1 には %2 から 1 つを選ぶ学習済みヘッドがありません。先に text-classifier ジョブでファインチューニングしてください。</translation>
    </message>
    <message>
        <source>The model is %1, since an English vocabulary does not cover this text.</source>
        <translation>英語の語彙ではこのテキストを扱えないため、モデルは %1 です。</translation>
    </message>
    <message>
        <source>the pairs</source>
        <translation>ペア</translation>
    </message>
    <message>
        <source>the texts</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>%1 of %2 are truncated to model.max_length, %3.</source>
        <translation>%2の %1 が model.max_length（%3）に切り詰められます。</translation>
    </message>
    <message>
        <source>%1 of %2 are truncated to model.max_length, %3, in a sample of %4.</source>
        <translation>%4 の標本では、%2の %1 が model.max_length（%3）に切り詰められます。</translation>
    </message>
    <message>
        <source>Weight averaging</source>
        <translation>重みの平均化</translation>
    </message>
    <message>
        <source>The model is a running average of the weights, over about this fraction of the steps so far. 0 is off, as it is by default under 400 steps.</source>
        <translation>それまでのステップのうち、およそこの割合にわたる重みの移動平均をモデルとします。0 で無効になり、400 ステップ未満では既定で無効です。</translation>
    </message>
    <message>
        <source>%1 %2 is not supported</source>
        <translation>%1 の値 %2 には対応していません</translation>
    </message>
    <message>
        <source>For a rocket, model.hidden is one number: that of its kernels.</source>
        <translation>rocket では、model.hidden はカーネル数を表す 1 つの数です。</translation>
    </message>
    <message>
        <source>%1: Lathe cannot run the module %2 there. It runs a Transformer, then Pooling, then any Dense and Normalize.</source>
        <translation>%1: その位置のモジュール %2 は実行できません。Lathe が実行できるのは Transformer、Pooling、その後の Dense と Normalize です。</translation>
    </message>
    <message>
        <source>The model knows its %1 only by their places. Give %2 just those, or all the columns of the training file.</source>
        <translation>モデルは %1 を位置でしか識別できません。%2 には、それらの列だけ、または学習ファイルのすべての列を用意してください。</translation>
    </message>
    <message>
        <source>Which of two validations with the same score is the best: the first, or the one with the lower loss. auto is first for a classifier with 8,192 rows or more. last takes the latest weights whatever their score, as auto does for a CNN with under 200 validation rows.</source>
        <translation>同じスコアの 2 回の検証のうち、最初のものと損失が低いもののどちらを最良とするかです。8,192 行以上の分類器では auto は first です。last はスコアにかかわらず最新の重みを採用し、検証が 200 行未満の CNN では auto も同様です。</translation>
    </message>
    <message>
        <source>Random crop</source>
        <translation>ランダムクロップ</translation>
    </message>
    <message>
        <source>The largest fraction of a training sequence that is cut off its ends, at random. 0 is off. By default 0.1 for a CNN on series of over 128 steps.</source>
        <translation>学習用の系列の両端から、ランダムに切り落とす割合の上限です。0 で無効になります。128 ステップを超える系列を CNN で学習する場合、既定値は 0.1 です。</translation>
    </message>
    <message>
        <source>%1 is no Python environment: it has no bin/python.</source>
        <translation>%1 は Python 環境ではありません。bin/python がありません。</translation>
    </message>
    <message>
        <source>Python environment</source>
        <translation>Python 環境</translation>
    </message>
    <message>
        <source>The folder of a virtual or a conda environment, on the workspace&apos;s machine. Its programs come first on the PATH.</source>
        <translation>ワークスペースのマシン上にある仮想環境または conda 環境のフォルダー。そのプログラムが PATH の先頭になります。</translation>
    </message>
    <message>
        <source>The logs that it writes for TensorBoard, Lightning, a Trainer, MLflow or Weights &amp; Biases become the run&apos;s curves. Stop sends it SIGTERM, and Resume runs it again.</source>
        <translation>TensorBoard、Lightning、Trainer、MLflow、Weights &amp; Biases 向けに書き出したログが実行の曲線になります。停止では SIGTERM を送り、再開ではもう一度実行します。</translation>
    </message>
    <message>
        <source>%1 is damaged at byte %2.</source>
        <translation>%1 は %2 バイト目で破損しています。</translation>
    </message>
    <message>
        <source>The histogram of step %1 in %2 has more than %3 bins, or bins that are not finite and rising.</source>
        <translation>%2 のステップ %1 のヒストグラムは、ビンが %3 個を超えているか、有限かつ昇順でないビンを含んでいます。</translation>
    </message>
    <message>
        <source>The log has media under more than %1 names. The rest are not shown.</source>
        <translation>ログのメディア名が %1 個を超えています。残りは表示されません。</translation>
    </message>
    <message>
        <source>%1. The curves lack what is there.</source>
        <translation>%1。その部分は曲線に含まれません。</translation>
    </message>
    <message>
        <source>%1. The curves lack what is there and in %2.</source>
        <translation>%1。その部分と %2 は曲線に含まれません。</translation>
    </message>
    <message>
        <source>%1 other place</source>
        <translation>ほかの %1 か所</translation>
    </message>
    <message>
        <source>%1 other places</source>
        <translation>ほかの %1 か所</translation>
    </message>
    <message>
        <source>%1 no longer has this run.</source>
        <translation>%1 にはもうこの実行がありません。</translation>
    </message>
    <message>
        <source>%1 is damaged in its table %2, so some are missing.</source>
        <translation>%1 のテーブル %2 が破損しているため、一部が欠けています。</translation>
    </message>
    <message>
        <source>%1 is damaged after row %2 of its metrics</source>
        <translation>%1 はメトリクスの %2 行目より後が破損しています</translation>
    </message>
    <message>
        <source>%1, line %2, is cut off</source>
        <translation>%1 の %2 行目は途中で切れています</translation>
    </message>
    <message>
        <source>%1, line %2, is no point</source>
        <translation>%1 の %2 行目はデータ点ではありません</translation>
    </message>
    <message>
        <source>%1 is damaged at byte %2</source>
        <translation>%1 は %2 バイト目で破損しています</translation>
    </message>
    <message>
        <source>Successive halving stopped this run: after %1 of %2, it was number %3 of %4. A resume lets it finish.</source>
        <translation>Successive halving によりこの実行を停止しました。%2 の %1の時点で %4 件中 %3 位でした。再開すると最後まで実行されます。</translation>
    </message>
    <message>
        <source>%1 evaluation</source>
        <translation>%1 回の評価</translation>
    </message>
    <message>
        <source>%1 evaluations</source>
        <translation>%1 回の評価</translation>
    </message>
    <message>
        <source>%1 holds your home folder. Give the project a folder of its own.</source>
        <translation>%1 にはホームフォルダーが含まれています。プロジェクト専用のフォルダーを用意してください。</translation>
    </message>
    <message>
        <source>Git is missing, cannot list %1, or finds more than %2 files there that .gitignore does not list.</source>
        <translation>Git がないか、%1 を一覧できないか、.gitignore にないファイルが %2 個を超えています。</translation>
    </message>
    <message>
        <source>Recording the code</source>
        <translation>コードを記録中</translation>
    </message>
    <message>
        <source>%1 has more than %2 files or %3 of code. List what is not the project&apos;s own in .gitignore.</source>
        <translation>%1 のコードが %2 ファイルまたは %3 を超えています。プロジェクト自身のものでないファイルを .gitignore に記載してください。</translation>
    </message>
    <message>
        <source>%1 is damaged.</source>
        <translation>%1 は破損しています。</translation>
    </message>
    <message>
        <source>%1 had a secret at the launch, which Lathe does not store, and that line has changed since. Put it back, or launch the run again.</source>
        <translation>%1 には起動時にシークレットがありましたが、Lathe はそれを保存しません。その行はその後変更されています。元に戻すか、実行を起動し直してください。</translation>
    </message>
    <message>
        <source>The code is not recorded, so the run executes it as it is when it starts. %1</source>
        <translation>コードは記録されないため、開始時点のコードが実行されます。%1</translation>
    </message>
    <message>
        <source>A %1 job trains nothing, so successive halving has nothing to compare.</source>
        <translation>%1 ジョブは学習を行わないため、successive halving で比較するものがありません。</translation>
    </message>
    <message>
        <source>%1 has no record of its code. Only a script&apos;s run has one.</source>
        <translation>%1 にはコードの記録がありません。記録があるのはスクリプトの実行だけです。</translation>
    </message>
    <message>
        <source>%1 files differ, of which the first %2 are shown.</source>
        <translation>%1 個のファイルが異なります。最初の %2 個を表示しています。</translation>
    </message>
    <message>
        <source>%1 has no TensorBoard event files, trainer_state.json, Lightning metrics.csv, MLflow store or wandb folder, other than this workspace&apos;s own.</source>
        <translation>%1 には、このワークスペース自身のもの以外に、TensorBoard のイベントファイル、trainer_state.json、Lightning の metrics.csv、MLflow のストア、wandb フォルダーがありません。</translation>
    </message>
    <message>
        <source>The interval counts both the spread between seeds and the luck of the rows.</source>
        <translation>この区間は、シード間のばらつきと行の偶然性の両方を考慮しています。</translation>
    </message>
    <message>
        <source>The seeds set different rows aside, so their spread includes the luck of the rows.</source>
        <translation>シードごとに取り分けた行が異なるため、そのばらつきには行の偶然性も含まれます。</translation>
    </message>
    <message>
        <source>Cannot tell whether %1 is better than %2: a difference of this size could be the luck of the seeds or the rows.</source>
        <translation>%1 が %2 より優れているかは判断できません。この程度の差はシードや行の偶然でも生じます。</translation>
    </message>
    <message>
        <source>The single run is taken to vary between seeds as the others do.</source>
        <translation>単独の実行も、ほかの実行と同程度にシード間でばらつくものとみなします。</translation>
    </message>
    <message>
        <source>The runs chose their best step on these rows. A test split would be fairer.</source>
        <translation>これらの実行はこの行で最良のステップを選びました。テスト分割のほうが公平です。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 seed</source>
        <translation>%1 シード</translation>
    </message>
    <message>
        <source>%1 seeds</source>
        <translation>%1 シード</translation>
    </message>
    <message>
        <source>The name %1 must end with .csv, .parquet or .xlsx.</source>
        <translation>名前 %1 の末尾は .csv、.parquet、.xlsx のいずれかにしてください。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>%1 に書き込めません: %2</translation>
    </message>
    <message>
        <source>Row %1 has more text in the column %2 than the 32,767 characters of a workbook&apos;s cell. Save it as CSV or Parquet.</source>
        <translation>%1 行目の列 %2 のテキストが、ブックのセルの上限である 32,767 文字を超えています。CSV か Parquet で保存してください。</translation>
    </message>
    <message>
        <source>A sheet holds 1,048,575 rows of 16,384 columns, and these are %1 of %2. Save them as CSV or Parquet.</source>
        <translation>シートの上限は 1,048,575 行、16,384 列ですが、%1 行、%2 列あります。CSV か Parquet で保存してください。</translation>
    </message>
    <message>
        <source>%1 corrects row %2 of data.%3, but %4. Remove that line.</source>
        <translation>%1 は data.%3 の行 %2 を修正していますが、%4。その行を削除してください。</translation>
    </message>
    <message>
        <source>%1: a correction needs train, validation or test, a row from 0, and a label.</source>
        <translation>%1: 修正には train、validation、test のいずれかと、0 から数えた行番号、ラベルが必要です。</translation>
    </message>
    <message>
        <source>%1: this row is corrected twice.</source>
        <translation>%1: この行は 2 回修正されています。</translation>
    </message>
    <message>
        <source>there is no such row</source>
        <translation>そのような行はありません</translation>
    </message>
    <message>
        <source>that row has changed since</source>
        <translation>その行はその後変更されています</translation>
    </message>
    <message>
        <source>%1 is none of the classes</source>
        <translation>%1 はどのクラスでもありません</translation>
    </message>
    <message>
        <source>no example starts there</source>
        <translation>そこから始まるサンプルはありません</translation>
    </message>
    <message>
        <source>Corrections</source>
        <translation>ラベルの修正</translation>
    </message>
    <message>
        <source>A table of file, row and label, whose labels take the place of the data&apos;s.</source>
        <translation>file、row、label の表。そのラベルがデータのラベルの代わりに使われます。</translation>
    </message>
    <message>
        <source>the job has no such file</source>
        <translation>ジョブにそのファイルはありません</translation>
    </message>
    <message>
        <source>Corrected labels: %1. If they were found among a model&apos;s errors, the metrics on their rows favour such a model.</source>
        <translation>修正されたラベル: %1 件。あるモデルの誤りの中から見つけたものであれば、その行のメトリクスは同様のモデルに有利になります。</translation>
    </message>
    <message>
        <source>%1 gives row %2 the label %3, which is not 1 or 0.</source>
        <translation>%1 は行 %2 にラベル %3 を与えていますが、1 でも 0 でもありません。</translation>
    </message>
    <message>
        <source>The best checkpoint has no predictions. Let the run finish to see them.</source>
        <translation>最良のチェックポイントに予測がありません。表示するには実行を最後まで進めてください。</translation>
    </message>
    <message>
        <source>The model&apos;s validation pairs have no match, so they give no threshold.</source>
        <translation>モデルの検証ペアに一致するものがないため、しきい値を決められません。</translation>
    </message>
    <message>
        <source>No threshold gives that on the model&apos;s validation pairs. The precision can be at most %1.</source>
        <translation>モデルの検証ペアでそれを満たすしきい値はありません。適合率は最大でも %1 です。</translation>
    </message>
    <message>
        <source>%1 has no %2, so its precision and recall are unknown. Set model.threshold instead.</source>
        <translation>%1 に %2 がないため、適合率と再現率が分かりません。代わりに model.threshold を設定してください。</translation>
    </message>
    <message>
        <source>%1: this is not a threshold and four counts.</source>
        <translation>%1: しきい値と 4 つの件数ではありません。</translation>
    </message>
    <message>
        <source>%1: the model does not know the label %2.</source>
        <translation>%1: モデルはラベル %2 を知りません。</translation>
    </message>
    <message>
        <source>Such rows count as mistakes.</source>
        <translation>そのような行は誤りとして数えます。</translation>
    </message>
    <message>
        <source>So there are no metrics.</source>
        <translation>そのためメトリクスはありません。</translation>
    </message>
    <message>
        <source>model.min_precision and model.min_recall choose the threshold. Remove them, or model.threshold.</source>
        <translation>model.min_precision と model.min_recall がしきい値を決めます。それらか model.threshold を削除してください。</translation>
    </message>
    <message>
        <source>The threshold %1 gives a precision of %2 and a recall of %3 on the model&apos;s validation pairs.</source>
        <translation>しきい値 %1 では、モデルの検証ペアで適合率が %2、再現率が %3 になります。</translation>
    </message>
    <message>
        <source>The file to score. It needs no labels; with them, the result has metrics.</source>
        <translation>スコアを付けるファイル。ラベルは不要ですが、あれば結果にメトリクスが含まれます。</translation>
    </message>
    <message>
        <source>Precision at least</source>
        <translation>適合率の下限</translation>
    </message>
    <message>
        <source>Chooses the threshold with the most recall that gives this on the model&apos;s validation pairs.</source>
        <translation>モデルの検証ペアでこれを満たすしきい値のうち、再現率が最も高いものを選びます。</translation>
    </message>
    <message>
        <source>Recall at least</source>
        <translation>再現率の下限</translation>
    </message>
    <message>
        <source>Chooses the threshold with the most precision that gives this on the model&apos;s validation pairs.</source>
        <translation>モデルの検証ペアでこれを満たすしきい値のうち、適合率が最も高いものを選びます。</translation>
    </message>
    <message>
        <source>This run has made vectors, not scored rows. They are in %1.</source>
        <translation>この実行が作ったのはスコア付きの行ではなくベクトルです。%1 にあります。</translation>
    </message>
    <message>
        <source>The run %1 has not finished, so it has no scored rows yet.</source>
        <translation>実行 %1 は完了していないため、スコア付きの行はまだありません。</translation>
    </message>
    <message>
        <source>Selecting rows</source>
        <translation>行を抽出中</translation>
    </message>
    <message>
        <source>Writing %1</source>
        <translation>%1 を書き込み中</translation>
    </message>
    <message>
        <source>The picture would be %1 by %2 pixels, and may be at most %3 each way.</source>
        <translation>画像は %1 × %2 ピクセルになりますが、上限は縦横とも %3 です。</translation>
    </message>
    <message>
        <source>%1 correction</source>
        <translation>%1 件の修正</translation>
    </message>
    <message>
        <source>%1 corrections</source>
        <translation>%1 件の修正</translation>
    </message>
    <message>
        <source>%1 is not text in UTF-8. Save it so.</source>
        <translation>%1 は UTF-8 のテキストではありません。UTF-8 で保存してください。</translation>
    </message>
    <message>
        <source>There is no column %1. To search for such text, put it in quotes.</source>
        <translation>列 %1 はありません。この文字列を検索するには、引用符で囲んでください。</translation>
    </message>
    <message>
        <source>%1 is no comparison. Use =, !=, &lt;, &lt;=, &gt; or &gt;=.</source>
        <translation>%1 は比較演算子ではありません。=、!=、&lt;、&lt;=、&gt;、&gt;= のいずれかを使ってください。</translation>
    </message>
    <message>
        <source>The column %1 holds numbers, and %2 is none.</source>
        <translation>列 %1 は数値の列ですが、%2 は数値ではありません。</translation>
    </message>
    <message>
        <source>%1 has files from an earlier launch. Move or delete them.</source>
        <translation>%1 に以前の起動時のファイルが残っています。移動するか削除してください。</translation>
    </message>
</context>
<context>
    <name>lathe::ActivityButton</name>
    <message>
        <source>Show the queue (Ctrl+J)</source>
        <translation>キューを表示（Ctrl+J）</translation>
    </message>
    <message>
        <source>Nothing is running</source>
        <translation>実行中のジョブなし</translation>
    </message>
    <message numerus="yes">
        <source>%n running</source>
        <translation>
            <numerusform>実行中 %n</numerusform>
        </translation>
    </message>
    <message>
        <source>“%1” has finished.</source>
        <translation>「%1」が完了しました。</translation>
    </message>
    <message>
        <source>“%1” has failed.</source>
        <translation>「%1」が失敗しました。</translation>
    </message>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>待機中 %n</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>lathe::ArcView</name>
    <message>
        <source>Each pair of tokens, with its score</source>
        <translation>トークンの各ペアとそのスコア</translation>
    </message>
    <message>
        <source>%1 can never merge: training saw the pair too rarely.</source>
        <translation>%1 は学習時の出現が少なすぎるため、マージされません。</translation>
    </message>
    <message>
        <source>%1 scores %2</source>
        <translation>%1 のスコアは %2</translation>
    </message>
    <message>
        <source>%1, and merges.</source>
        <translation>%1 で、マージされます。</translation>
    </message>
    <message>
        <source>%1, and only a score above 0 can merge.</source>
        <translation>%1 です。マージされるのは、スコアが 0 を超える場合だけです。</translation>
    </message>
    <message>
        <source> and </source>
        <translation> と </translation>
    </message>
    <message>
        <source>beaten</source>
        <translation>競合負け</translation>
    </message>
    <message>
        <source>forbidden</source>
        <translation>対象外</translation>
    </message>
    <message>
        <source>merged</source>
        <translation>マージ</translation>
    </message>
    <message>
        <source>score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>marginal</source>
        <translation>周辺確率</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>トークン</translation>
    </message>
    <message>
        <source>hashed</source>
        <translation>ハッシュ</translation>
    </message>
    <message>
        <source>language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>low-rank</source>
        <translation>低ランク</translation>
    </message>
    <message>
        <source>outcome</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>%1, but overlaps %2, which merges instead.</source>
        <translation>%1 ですが、重なる %2 が代わりにマージされます。</translation>
    </message>
    <message>
        <source>not merged</source>
        <translation>マージなし</translation>
    </message>
</context>
<context>
    <name>lathe::ArtifactComparison</name>
    <message>
        <source>Tensors</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Sidecars</source>
        <translation>サイドカー</translation>
    </message>
    <message>
        <source>%1  →  %2</source>
        <translation>%1  →  %2</translation>
    </message>
    <message>
        <source>Values that differ in the sidecars: %1</source>
        <translation>サイドカーで異なる値: %1</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>キー</translation>
    </message>
    <message>
        <source>reshaped</source>
        <translation>形状変更</translation>
    </message>
    <message>
        <source>added</source>
        <translation>追加</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>from 0</source>
        <translation>0 から</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>変更</translation>
    </message>
    <message>
        <source>Tensors that differ: %1 of %2</source>
        <translation>異なるテンソル: %1 / %2</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>変化なし</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>変化あり</translation>
    </message>
    <message>
        <source>Relative change</source>
        <translation>相対変化量</translation>
    </message>
    <message>
        <source>L2 distance</source>
        <translation>L2 距離</translation>
    </message>
    <message>
        <source>Max abs diff</source>
        <translation>最大絶対差</translation>
    </message>
    <message>
        <source>Values changed</source>
        <translation>変化した値の割合</translation>
    </message>
    <message>
        <source>Tensor changes</source>
        <translation>テンソルの差分</translation>
    </message>
    <message>
        <source>Sidecar differences</source>
        <translation>サイドカーの差分</translation>
    </message>
</context>
<context>
    <name>lathe::ArtifactView</name>
    <message>
        <source>Tensors</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>検査</translation>
    </message>
    <message>
        <source>Sidecar</source>
        <translation>サイドカー</translation>
    </message>
    <message>
        <source>Lineage</source>
        <translation>系譜</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>ピン解除</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>ピン留め</translation>
    </message>
    <message>
        <source>Base model</source>
        <translation>ベースモデル</translation>
    </message>
    <message>
        <source>Trained on</source>
        <translation>学習データ</translation>
    </message>
    <message>
        <source>This model</source>
        <translation>このモデル</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1, a run that is not in this workspace</source>
        <translation>%1（このワークスペースにない実行）</translation>
    </message>
    <message>
        <source>Run or source</source>
        <translation>実行またはソース</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>ステップ</translation>
    </message>
    <message>
        <source>Moved “%1” to the trash.</source>
        <translation>「%1」をごみ箱に移動しました。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Name a new folder for the model</source>
        <translation>モデル用の新しいフォルダー名を指定</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>Fork…</source>
        <translation>フォーク…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>エクスポート…</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Resume the run from its newest intact checkpoint</source>
        <translation>破損していない最新のチェックポイントから実行を再開します</translation>
    </message>
    <message>
        <source>Start a new run from these weights, with different options</source>
        <translation>この重みから、オプションを変えて新しい実行を開始します</translation>
    </message>
    <message>
        <source>Export a model folder with a model card and a Python script</source>
        <translation>モデルカードと Python スクリプト付きのモデルフォルダーをエクスポートします</translation>
    </message>
    <message>
        <source>A pinned checkpoint is never deleted automatically</source>
        <translation>ピン留めしたチェックポイントは自動削除されません</translation>
    </message>
    <message>
        <source>This cannot be opened</source>
        <translation>開けません</translation>
    </message>
    <message>
        <source>Initialised from</source>
        <translation>初期重み</translation>
    </message>
    <message>
        <source>No sidecar records this model&apos;s lineage.</source>
        <translation>このモデルの由来を記録したサイドカーがありません。</translation>
    </message>
    <message>
        <source>Exported to %1. See its README.md for usage.</source>
        <translation>%1 にエクスポートしました。使い方は README.md を参照してください。</translation>
    </message>
    <message>
        <source>Its config.json includes the category values of these columns: %1.</source>
        <translation>config.json には次の列のカテゴリ値が含まれます: %1。</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>ダウンロード…</translation>
    </message>
</context>
<context>
    <name>lathe::Background</name>
    <message>
        <source>Out of memory.</source>
        <translation>メモリが足りません。</translation>
    </message>
    <message>
        <source>Unknown error.</source>
        <translation>不明なエラーです。</translation>
    </message>
</context>
<context>
    <name>lathe::CheckView</name>
    <message>
        <source>Class</source>
        <translation>クラス</translation>
    </message>
    <message>
        <source>%L1  (%L2%)</source>
        <translation>%L1  (%L2%)</translation>
    </message>
    <message>
        <source>Rows per class</source>
        <translation>クラスごとの行数</translation>
    </message>
    <message>
        <source>Not checked yet</source>
        <translation>まだチェックしていません</translation>
    </message>
    <message>
        <source>Once the job is filled in and its data can be read, class counts, duplicates and suspicious columns appear here.</source>
        <translation>ジョブの入力がそろってデータを読み込めるようになると、クラス分布、重複、注意が必要な列がここに表示されます。</translation>
    </message>
</context>
<context>
    <name>lathe::CheckpointTree</name>
    <message>
        <source>Runs and checkpoints</source>
        <translation>実行とチェックポイント</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指標</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>ステップ %1</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最良</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>ピン留め</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>破損</translation>
    </message>
    <message>
        <source>Opened</source>
        <translation>開いた項目</translation>
    </message>
    <message>
        <source>intact</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>The checkpoint has been deleted.</source>
        <translation>チェックポイントは削除されています。</translation>
    </message>
</context>
<context>
    <name>lathe::CheckpointsPage</name>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>チェックポイント</translation>
    </message>
    <message>
        <source>No checkpoint to show</source>
        <translation>チェックポイントがありません</translation>
    </message>
    <message>
        <source>Ctrl-click a second checkpoint to compare the two.</source>
        <translation>もう 1 つのチェックポイントを Ctrl+クリックすると比較できます。</translation>
    </message>
    <message>
        <source>Safetensors file or sidecar…</source>
        <translation>safetensors ファイルまたはサイドカー…</translation>
    </message>
    <message>
        <source>Model folder…</source>
        <translation>モデルフォルダー…</translation>
    </message>
    <message>
        <source>Remote sidecar…</source>
        <translation>リモートのサイドカー…</translation>
    </message>
    <message>
        <source>Open a remote sidecar</source>
        <translation>リモートのサイドカーを開く</translation>
    </message>
    <message>
        <source>URL of a model or a dataset (https:// or s3://)</source>
        <translation>モデルまたはデータセットの URL（https:// または s3://）</translation>
    </message>
    <message>
        <source>A run saves its first checkpoint at its first validation. You can also drop a safetensors file, a model folder or a sidecar on this window.</source>
        <translation>最初のチェックポイントは、初回の検証時に保存されます。safetensors ファイル、モデルフォルダー、サイドカーをこのウィンドウにドロップすることもできます。</translation>
    </message>
    <message>
        <source>Too many checkpoints selected</source>
        <translation>選択したチェックポイントが多すぎます</translation>
    </message>
    <message>
        <source>Select one to inspect it, or two to compare them.</source>
        <translation>内容を見るには 1 つ、比較するには 2 つ選択してください。</translation>
    </message>
    <message>
        <source>Open a safetensors file or a sidecar</source>
        <translation>safetensors ファイルまたはサイドカーを開く</translation>
    </message>
    <message>
        <source>Open a model folder</source>
        <translation>モデルフォルダーを開く</translation>
    </message>
</context>
<context>
    <name>lathe::ChecksTab</name>
    <message>
        <source>Verify again</source>
        <translation>再検査</translation>
    </message>
    <message>
        <source>Verifying…</source>
        <translation>検査中…</translation>
    </message>
    <message>
        <source>✓ passed</source>
        <translation>✓ 合格</translation>
    </message>
    <message>
        <source>✗ failed</source>
        <translation>✗ 不合格</translation>
    </message>
    <message>
        <source>! warning</source>
        <translation>! 警告</translation>
    </message>
    <message>
        <source>– skipped</source>
        <translation>– スキップ</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>検査項目</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>保存値</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>現在値</translation>
    </message>
    <message numerus="yes">
        <source>lathe verify prints the other %n.</source>
        <translation>
            <numerusform>残りの %n 件は lathe verify で表示できます。</numerusform>
        </translation>
    </message>
    <message>
        <source>The first check that fails is “%1”.</source>
        <translation>最初に不合格になった項目は「%1」です。</translation>
    </message>
    <message>
        <source>No check has failed.</source>
        <translation>不合格の項目はありません。</translation>
    </message>
    <message>
        <source>Every check has passed.</source>
        <translation>すべての項目に合格しました。</translation>
    </message>
    <message>
        <source>Write a model&apos;s sidecar…</source>
        <translation>モデルのサイドカーを作成…</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>検査</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>結果</translation>
    </message>
</context>
<context>
    <name>lathe::ChipView</name>
    <message>
        <source>Tokens</source>
        <translation>トークン</translation>
    </message>
    <message>
        <source>Copy token ids</source>
        <translation>トークン ID をコピー</translation>
    </message>
</context>
<context>
    <name>lathe::ClassMatrixModel</name>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>%1 of the %2 rows of %3 were predicted as %4</source>
        <translation>%3 の %2 行のうち %1 行を %4 と予測</translation>
    </message>
    <message>
        <source>Support</source>
        <translation>件数</translation>
    </message>
    <message>
        <source>Predicted as %1</source>
        <translation>%1 と予測</translation>
    </message>
</context>
<context>
    <name>lathe::ClassResultsTab</name>
    <message>
        <source>Macro-F1</source>
        <translation>マクロ F1</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>Balanced accuracy</source>
        <translation>均衡正解率</translation>
    </message>
    <message>
        <source>Metrics and confusion matrix, by class</source>
        <translation>クラス別の指標と混同行列</translation>
    </message>
    <message>
        <source>Best so far, at step %1</source>
        <translation>現時点の最良（ステップ %1）</translation>
    </message>
    <message>
        <source>The rows&apos; values cannot be shown. </source>
        <translation>行の値を表示できません。 </translation>
    </message>
    <message>
        <source>Misclassified rows</source>
        <translation>誤分類した行</translation>
    </message>
    <message>
        <source>Per-class metrics and confusion matrix (rows: true label, columns: prediction)</source>
        <translation>クラス別の指標と混同行列（行: 正解、列: 予測）</translation>
    </message>
    <message>
        <source>Weights from step %1</source>
        <translation>ステップ %1 の重み</translation>
    </message>
    <message>
        <source>Misclassified rows appear here when the run finishes.</source>
        <translation>実行が完了すると、誤分類した行がここに表示されます。</translation>
    </message>
    <message>
        <source>Misclassified: %L1 of %L2. Ctrl-click the selected cell to see all.</source>
        <translation>誤分類: %L1 / %L2 行。選択中のセルを Ctrl+クリックすると、すべて表示します。</translation>
    </message>
    <message>
        <source>Misclassified: %L1. Click a cell above to see only its rows.</source>
        <translation>誤分類: %L1 行。上のセルをクリックすると、該当する行だけを表示します。</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>ラベル</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>予測</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
</context>
<context>
    <name>lathe::CodeTab</name>
    <message>
        <source>This cannot be shown</source>
        <translation>表示できません</translation>
    </message>
    <message>
        <source>Select two runs</source>
        <translation>実行を 2 件選択してください</translation>
    </message>
    <message>
        <source>Their code, commands and packages are compared here.</source>
        <translation>コード、コマンド、パッケージをここで比較します。</translation>
    </message>
    <message>
        <source>From %1 (−) to %2 (+)</source>
        <translation>%1 (−) から %2 (+) へ</translation>
    </message>
    <message>
        <source>The two runs have the same code.</source>
        <translation>2 件の実行のコードは同じです。</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>相違点</translation>
    </message>
    <message>
        <source>Difference in code</source>
        <translation>コードの差分</translation>
    </message>
</context>
<context>
    <name>lathe::ColumnMapper</name>
    <message>
        <source>Read as %1.</source>
        <translation>読み取り形式: %1。</translation>
    </message>
    <message>
        <source> %L1 of %L2 columns are shown.</source>
        <translation> %L2 列のうち %L1 列を表示しています。</translation>
    </message>
    <message>
        <source>Data preview</source>
        <translation>データのプレビュー</translation>
    </message>
    <message>
        <source>Role of column %1</source>
        <translation>列 %1 の用途</translation>
    </message>
    <message>
        <source>Preview of the second table</source>
        <translation>2 つ目のテーブルのプレビュー</translation>
    </message>
    <message>
        <source>The second table, read as %1.</source>
        <translation>2 つ目のテーブル（%1 として読み込み）。</translation>
    </message>
</context>
<context>
    <name>lathe::CommandPalette</name>
    <message>
        <source>Find a run or a command</source>
        <translation>実行やコマンドを検索</translation>
    </message>
    <message>
        <source>Runs and commands</source>
        <translation>実行とコマンド</translation>
    </message>
</context>
<context>
    <name>lathe::ComparePage</name>
    <message>
        <source>Curves</source>
        <translation>学習曲線</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指標</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>オプション</translation>
    </message>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行座標</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Nothing to compare yet</source>
        <translation>比較できる実行がまだありません</translation>
    </message>
    <message>
        <source>Launch some runs, or drop a folder of another tool&apos;s logs on this window.</source>
        <translation>実行を開始するか、別のツールのログのフォルダーをこのウィンドウにドロップしてください。</translation>
    </message>
    <message>
        <source>No option differs</source>
        <translation>オプションに違いはありません</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Group seeds</source>
        <translation>シードを集約</translation>
    </message>
    <message>
        <source>Plot runs that differ only in their seed as a mean with a min–max band</source>
        <translation>シードだけが異なる実行を、平均と最小〜最大の帯で表示します</translation>
    </message>
    <message>
        <source>Target metric</source>
        <translation>対象の指標</translation>
    </message>
    <message>
        <source>Export report…</source>
        <translation>レポート出力…</translation>
    </message>
    <message>
        <source>Export report</source>
        <translation>レポートの出力</translation>
    </message>
    <message>
        <source>Select runs on the left. Select exactly two to also get a verdict.</source>
        <translation>左の一覧で実行を選択してください。2 つ選ぶと判定も表示されます。</translation>
    </message>
    <message>
        <source>Select a run with different options or data.</source>
        <translation>オプションやデータが異なる実行を選択してください。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1 を保存しました。</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>重要度</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>メディア</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>コード</translation>
    </message>
    <message>
        <source>Runs of this comparison that have been deleted: %1.</source>
        <translation>この比較のうち削除された実行: %1 件。</translation>
    </message>
</context>
<context>
    <name>lathe::ComparisonTable</name>
    <message>
        <source>Metrics</source>
        <translation>メトリクス</translation>
    </message>
    <message>
        <source>Options that differ</source>
        <translation>異なるオプション</translation>
    </message>
    <message>
        <source>Keep names with any of these words</source>
        <translation>いずれかの語を含む名前だけ表示</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>実行</translation>
    </message>
    <message>
        <source>Mean ± standard deviation of seeds</source>
        <translation>シードの平均 ± 標準偏差</translation>
    </message>
</context>
<context>
    <name>lathe::ConfusionView</name>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>True positives</source>
        <translation>真陽性</translation>
    </message>
    <message>
        <source>False negatives</source>
        <translation>偽陰性</translation>
    </message>
    <message>
        <source>False positives</source>
        <translation>偽陽性</translation>
    </message>
    <message>
        <source>True negatives</source>
        <translation>真陰性</translation>
    </message>
    <message>
        <source>Pred: match</source>
        <translation>予測: 一致</translation>
    </message>
    <message>
        <source>Pred: no match</source>
        <translation>予測: 不一致</translation>
    </message>
    <message>
        <source>True: match</source>
        <translation>正解: 一致</translation>
    </message>
    <message>
        <source>True: no match</source>
        <translation>正解: 不一致</translation>
    </message>
</context>
<context>
    <name>lathe::ConnectDialog</name>
    <message>
        <source>Connect to a server</source>
        <translation>サーバーに接続</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Lathe logs in with your own ssh, and installs itself under your home folder there. The server needs no root, no open port and no network.</source>
        <translation>Lathe はお使いの ssh でログインし、サーバーのホームフォルダーの下に自身をインストールします。サーバーに root 権限、ポートの開放、外部ネットワークは不要です。</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>サーバー</translation>
    </message>
    <message>
        <source>gpubox, or me@gpubox</source>
        <translation>gpubox または me@gpubox</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>フォルダー</translation>
    </message>
    <message>
        <source>optional: your default workspace there</source>
        <translation>省略可: サーバー上の既定のワークスペース</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>ポート</translation>
    </message>
    <message>
        <source>optional</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>接続</translation>
    </message>
</context>
<context>
    <name>lathe::CorrectionBar</name>
    <message>
        <source>Correct label</source>
        <translation>正しいラベル</translation>
    </message>
    <message>
        <source>Select a row</source>
        <translation>行を選択</translation>
    </message>
    <message>
        <source>Take the prediction as the label, and go to the next row (Y)</source>
        <translation>予測をラベルとして採用し、次の行へ進みます (Y)</translation>
    </message>
    <message>
        <source>Retrain with %1</source>
        <translation>%1で再学習</translation>
    </message>
    <message>
        <source>They are in %1. Your data stays as it is.</source>
        <translation>修正は %1 にあります。元のデータは変更されません。</translation>
    </message>
    <message>
        <source>The model is right</source>
        <translation>モデルが正しい</translation>
    </message>
</context>
<context>
    <name>lathe::CurveBoard</name>
    <message>
        <source>Smoothing</source>
        <translation>スムージング</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>ステップ</translation>
    </message>
    <message>
        <source>By examples</source>
        <translation>サンプル数</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>step</source>
        <translation>ステップ</translation>
    </message>
    <message>
        <source>examples</source>
        <translation>サンプル数</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Training loss</source>
        <translation>学習損失</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Gradient norm</source>
        <translation>勾配ノルム</translation>
    </message>
    <message>
        <source>Validation F1</source>
        <translation>検証 F1</translation>
    </message>
    <message>
        <source>Validation macro-F1</source>
        <translation>検証マクロ F1</translation>
    </message>
    <message>
        <source>Validation balanced accuracy</source>
        <translation>検証の均衡正解率</translation>
    </message>
    <message>
        <source>Training loss by epoch</source>
        <translation>エポックごとの学習損失</translation>
    </message>
    <message>
        <source>Validation loss</source>
        <translation>検証損失</translation>
    </message>
    <message>
        <source>Validation precision</source>
        <translation>検証の適合率</translation>
    </message>
    <message>
        <source>Validation recall</source>
        <translation>検証の再現率</translation>
    </message>
    <message>
        <source>Validation accuracy</source>
        <translation>検証の正解率</translation>
    </message>
    <message>
        <source>Best threshold</source>
        <translation>最良のしきい値</translation>
    </message>
    <message>
        <source>Validation merges per token</source>
        <translation>検証のトークンあたりマージ数</translation>
    </message>
    <message>
        <source>Merges per token</source>
        <translation>トークンあたりマージ数</translation>
    </message>
    <message>
        <source>Mean marginal</source>
        <translation>周辺確率の平均</translation>
    </message>
    <message>
        <source>Tokens after merging</source>
        <translation>マージ後のトークン数</translation>
    </message>
    <message>
        <source>Buckets touched</source>
        <translation>参照したバケット数</translation>
    </message>
    <message>
        <source>Buckets chosen</source>
        <translation>選択したバケット数</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>対数スケール</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>メトリクス</translation>
    </message>
    <message>
        <source>X axis</source>
        <translation>横軸</translation>
    </message>
    <message>
        <source>Some runs are hidden on this axis: imported logs have no example counts, and only event files have timestamps.</source>
        <translation>この軸では一部の実行を表示できません。取り込んだログにはサンプル数がなく、時刻があるのはイベントファイルだけです。</translation>
    </message>
    <message>
        <source>Showing %1 of %2 metrics. Filter by name to see the others.</source>
        <translation>%2 個のメトリクスのうち %1 個を表示しています。ほかを見るには名前で絞り込んでください。</translation>
    </message>
    <message>
        <source>No metric matches the filter.</source>
        <translation>フィルターに一致するメトリクスはありません。</translation>
    </message>
    <message>
        <source>Examples per second</source>
        <translation>サンプル数/秒</translation>
    </message>
    <message>
        <source>Validation reverse accuracy</source>
        <translation>検証の正解率（逆方向）</translation>
    </message>
    <message>
        <source>Fraction of edges above 0</source>
        <translation>スコアが正のエッジの割合</translation>
    </message>
    <message>
        <source>Base tokens per window</source>
        <translation>ウィンドウあたりのベーストークン数</translation>
    </message>
    <message>
        <source>Eligible edges</source>
        <translation>マージ可能なエッジ数</translation>
    </message>
</context>
<context>
    <name>lathe::CurvesTab</name>
    <message>
        <source>●  checkpoint   ┆  resume</source>
        <translation>●  保存   ┆  再開</translation>
    </message>
    <message>
        <source>The metric log is damaged, so points are missing.</source>
        <translation>メトリクスのログが破損しているため、一部の点が欠けています。</translation>
    </message>
    <message>
        <source>No curves yet</source>
        <translation>学習曲線はまだありません</translation>
    </message>
    <message>
        <source>Curves appear here as soon as the run logs a metric.</source>
        <translation>メトリクスが記録されると、ここに曲線が表示されます。</translation>
    </message>
    <message>
        <source>The metric log cannot be read</source>
        <translation>指標ログを読み込めません</translation>
    </message>
</context>
<context>
    <name>lathe::DeviceBar</name>
    <message>
        <source>GPU %1: %2%</source>
        <translation>GPU %1: %2%</translation>
    </message>
    <message>
        <source>CPU %1%</source>
        <translation>CPU %1%</translation>
    </message>
    <message>
        <source>, %1 of %2 in use</source>
        <translation>、%2 のうち %1 を使用中</translation>
    </message>
    <message>
        <source>you</source>
        <translation>自分</translation>
    </message>
    <message>
        <source>unknown user</source>
        <translation>不明なユーザー</translation>
    </message>
    <message>
        <source>Shared with %1</source>
        <translation>%1 と共用</translation>
    </message>
    <message>
        <source>GPU memory that others hold</source>
        <translation>他のユーザーが使用中の GPU メモリー</translation>
    </message>
</context>
<context>
    <name>lathe::DiagramView</name>
    <message>
        <source>Export…</source>
        <translation>エクスポート…</translation>
    </message>
    <message>
        <source>Save the picture as PNG, SVG or PDF</source>
        <translation>図を PNG、SVG、PDF で保存します</translation>
    </message>
    <message>
        <source>Export picture</source>
        <translation>図をエクスポート</translation>
    </message>
</context>
<context>
    <name>lathe::DownloadBanner</name>
    <message>
        <source>Download to this computer</source>
        <translation>このコンピューターにダウンロード</translation>
    </message>
    <message>
        <source>Downloaded to %1.</source>
        <translation>%1 にダウンロードしました。</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>フォルダーを開く</translation>
    </message>
</context>
<context>
    <name>lathe::DropQuestions</name>
    <message>
        <source>This data fits more than one job. Which one is it for?</source>
        <translation>このデータは複数のジョブに使えます。どのジョブに使いますか？</translation>
    </message>
    <message>
        <source>Skip this file</source>
        <translation>このファイルは使わない</translation>
    </message>
    <message>
        <source>What should %1 be used as?</source>
        <translation>%1 を何に使いますか？</translation>
    </message>
</context>
<context>
    <name>lathe::EnvironmentButton</name>
    <message>
        <source>Choose…</source>
        <translation>選択…</translation>
    </message>
    <message>
        <source>No virtual or conda environment was found.</source>
        <translation>仮想環境も conda 環境も見つかりませんでした。</translation>
    </message>
    <message>
        <source>None: use the PATH as it is</source>
        <translation>なし: PATH をそのまま使う</translation>
    </message>
</context>
<context>
    <name>lathe::FilePicker</name>
    <message>
        <source>Parent folder</source>
        <translation>親フォルダー</translation>
    </message>
    <message>
        <source>Home folder</source>
        <translation>ホームフォルダー</translation>
    </message>
    <message>
        <source>Show hidden files</source>
        <translation>隠しファイルを表示</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Choose</source>
        <translation>選択</translation>
    </message>
    <message>
        <source>What you choose is uploaded to %1.</source>
        <translation>選択したものは %1 にアップロードされます。</translation>
    </message>
    <message>
        <source>%1 is a file. Choose a folder.</source>
        <translation>%1 はファイルです。フォルダーを選択してください。</translation>
    </message>
    <message>
        <source>Type a name for the new folder, without a slash.</source>
        <translation>新しいフォルダーの名前を、スラッシュを含めずに入力してください。</translation>
    </message>
    <message>
        <source>Select a file, or type its path.</source>
        <translation>ファイルを選択するか、パスを入力してください。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>このコンピューター</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>パス</translation>
    </message>
    <message>
        <source>Type a path and press Enter</source>
        <translation>パスを入力して Enter を押してください</translation>
    </message>
    <message>
        <source>New folder</source>
        <translation>新しいフォルダー</translation>
    </message>
</context>
<context>
    <name>lathe::FileTokensTab</name>
    <message>
        <source>Statistics of the file</source>
        <translation>ファイルの指標</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>ファイルを選択…</translation>
    </message>
    <message>
        <source>Another file…</source>
        <translation>別のファイル…</translation>
    </message>
    <message>
        <source>The file cannot be read</source>
        <translation>ファイルを読み込めません</translation>
    </message>
    <message>
        <source>Drop a text file here</source>
        <translation>ここにテキストファイルをドロップ</translation>
    </message>
    <message>
        <source>Its characters per token, lengths and byte fallback show how well a tokenizer suits it.</source>
        <translation>トークンあたり文字数、長さ、バイトフォールバックから、トークナイザーとの相性がわかります。</translation>
    </message>
    <message>
        <source>Counting…</source>
        <translation>集計中…</translation>
    </message>
    <message>
        <source>Column “%1” of %2</source>
        <translation>%2 の列「%1」</translation>
    </message>
    <message>
        <source>%L1 lines: %2</source>
        <translation>%L1 行: %2</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Left (blue)</source>
        <translation>左（青）</translation>
    </message>
    <message>
        <source>Right (orange)</source>
        <translation>右（オレンジ）</translation>
    </message>
    <message>
        <source>Characters per token</source>
        <translation>トークンあたり文字数</translation>
    </message>
    <message>
        <source>Byte fallback</source>
        <translation>バイトフォールバック</translation>
    </message>
    <message>
        <source>Unknown tokens</source>
        <translation>未知トークン</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>トークン数</translation>
    </message>
    <message>
        <source>Median length</source>
        <translation>長さの中央値</translation>
    </message>
    <message>
        <source>99th percentile</source>
        <translation>99 パーセンタイル</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最長</translation>
    </message>
    <message>
        <source>Statistic</source>
        <translation>指標</translation>
    </message>
    <message>
        <source>%L1%</source>
        <translation>%L1%</translation>
    </message>
    <message>
        <source>Open a text file</source>
        <translation>テキストファイルを開く</translation>
    </message>
    <message>
        <source>tokens per line (the last bar is %L1 or more)</source>
        <translation>1 行あたりのトークン数（最後の棒は %L1 以上）</translation>
    </message>
    <message>
        <source>Histogram of line lengths</source>
        <translation>行の長さのヒストグラム</translation>
    </message>
</context>
<context>
    <name>lathe::FolderList</name>
    <message>
        <source>Files and folders</source>
        <translation>ファイルとフォルダー</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>サイズ</translation>
    </message>
    <message>
        <source>Modified</source>
        <translation>更新日時</translation>
    </message>
</context>
<context>
    <name>lathe::HelpWindow</name>
    <message>
        <source>Lathe&apos;s manual</source>
        <translation>Lathe のマニュアル</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>戻る</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目次</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>このページ内を検索</translation>
    </message>
</context>
<context>
    <name>lathe::ImportanceTab</name>
    <message>
        <source>Target metric</source>
        <translation>対象のメトリクス</translation>
    </message>
    <message>
        <source>How much of the runs&apos; ranking each option explains by itself, beyond chance.</source>
        <translation>各オプションが単独で、偶然を超えて実行の順位をどれだけ説明するかを示します。</translation>
    </message>
    <message>
        <source>Too few runs to tell</source>
        <translation>実行が少なすぎて判断できません</translation>
    </message>
    <message>
        <source>It takes four runs or more that have this metric, and whose options differ.</source>
        <translation>このメトリクスを持ち、オプションが異なる実行が 4 件以上必要です。</translation>
    </message>
    <message>
        <source>Option</source>
        <translation>オプション</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>重要度</translation>
    </message>
    <message>
        <source>Best value</source>
        <translation>最良の値</translation>
    </message>
    <message>
        <source>Importance of the options</source>
        <translation>オプションの重要度</translation>
    </message>
</context>
<context>
    <name>lathe::JobEditor</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>YAML</source>
        <translation>YAML</translation>
    </message>
    <message>
        <source>Data check</source>
        <translation>データチェック</translation>
    </message>
    <message>
        <source>The file cannot be read</source>
        <translation>ファイルを読み込めません</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>スクリプト</translation>
    </message>
    <message>
        <source>Drop a data file here</source>
        <translation>ここにデータファイルをドロップ</translation>
    </message>
    <message>
        <source>Type a command, or drop a script here</source>
        <translation>コマンドを入力するか、ここにスクリプトをドロップ</translation>
    </message>
    <message>
        <source>The job as YAML</source>
        <translation>ジョブの YAML</translation>
    </message>
</context>
<context>
    <name>lathe::JobForm</name>
    <message>
        <source>Data</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>モデル</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>Sidecar check</source>
        <translation>サイドカーの検査</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>計算環境</translation>
    </message>
    <message>
        <source>Show all options</source>
        <translation>すべてのオプションを表示</translation>
    </message>
    <message>
        <source>Matching</source>
        <translation>照合</translation>
    </message>
</context>
<context>
    <name>lathe::LearnedMergesTable</name>
    <message>
        <source>Merge</source>
        <translation>マージ</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>出現数</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>例</translation>
    </message>
    <message>
        <source>The language of this table</source>
        <translation>このテーブルの言語</translation>
    </message>
    <message>
        <source>Learned merges</source>
        <translation>学習したマージ</translation>
    </message>
    <message>
        <source>%L1 pairs score above 0</source>
        <translation>スコアが 0 を超えるペア: %L1</translation>
    </message>
</context>
<context>
    <name>lathe::LearnedTab</name>
    <message>
        <source>The text&apos;s language</source>
        <translation>テキストの言語</translation>
    </message>
    <message>
        <source>The merges cannot be shown</source>
        <translation>マージを表示できません</translation>
    </message>
    <message>
        <source>Detect</source>
        <translation>自動検出</translation>
    </message>
    <message>
        <source>No scores yet</source>
        <translation>スコアはまだありません</translation>
    </message>
    <message>
        <source>They appear here as soon as training starts.</source>
        <translation>学習が始まると、ここに表示されます。</translation>
    </message>
    <message>
        <source>Step %L1</source>
        <translation>ステップ %L1</translation>
    </message>
    <message>
        <source>This model does not merge</source>
        <translation>このモデルはマージを行いません</translation>
    </message>
    <message>
        <source>Nothing to merge</source>
        <translation>マージするテキストがありません</translation>
    </message>
    <message>
        <source>Type or paste some text above.</source>
        <translation>上にテキストを入力するか、貼り付けてください。</translation>
    </message>
    <message>
        <source>Detected: %1</source>
        <translation>検出: %1</translation>
    </message>
    <message>
        <source>%L1 tokens become %L2</source>
        <translation>%L1 トークン → %L2 トークン</translation>
    </message>
    <message>
        <source>All merges</source>
        <translation>すべてのマージ</translation>
    </message>
    <message>
        <source>It is a baseline, trained with model.merging off.</source>
        <translation>model.merging をオフにして学習したベースラインです。</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>学習ステップ</translation>
    </message>
</context>
<context>
    <name>lathe::LinkBanner</name>
    <message>
        <source>Retry</source>
        <translation>再試行</translation>
    </message>
    <message>
        <source>Out of touch with %1 since %2. Its runs go on.</source>
        <translation>%2 から %1 と通信できていません。サーバー上の実行は続いています。</translation>
    </message>
    <message>
        <source>Press Retry to connect again.</source>
        <translation>再接続するには「再試行」を押してください。</translation>
    </message>
    <message>
        <source>Reconnecting…</source>
        <translation>再接続中…</translation>
    </message>
    <message>
        <source>Your stop has not arrived. It is sent when the link is back.</source>
        <translation>停止の要求はまだ届いていません。接続が戻ったときに送信されます。</translation>
    </message>
</context>
<context>
    <name>lathe::LogTab</name>
    <message>
        <source>Nothing has been logged yet.</source>
        <translation>ログはまだありません。</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>ログ</translation>
    </message>
</context>
<context>
    <name>lathe::MainWindow</name>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>実行一覧</translation>
    </message>
    <message>
        <source>New run</source>
        <translation>新規実行</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Tokenizers</source>
        <translation>トークナイザー</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>チェックポイント</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>テーマ</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>No</source>
        <translation>いいえ</translation>
    </message>
    <message>
        <source>That action failed, but your runs are safe. %1</source>
        <translation>操作に失敗しましたが、実行には影響ありません。%1</translation>
    </message>
    <message>
        <source>These files could not be opened together with the rest. Open one now?</source>
        <translation>次のファイルは、ほかのファイルと同時には開けませんでした。どれかを開きますか？</translation>
    </message>
    <message>
        <source>Open a workspace</source>
        <translation>ワークスペースを開く</translation>
    </message>
    <message>
        <source>A stop has not arrived</source>
        <translation>停止の要求が届いていません</translation>
    </message>
    <message>
        <source>The server has not confirmed your stop. If you close the window now, the run may go on.</source>
        <translation>サーバーは停止の要求をまだ確認していません。今ウィンドウを閉じると、実行が続く可能性があります。</translation>
    </message>
    <message>
        <source>%1 – Lathe</source>
        <translation>%1 – Lathe</translation>
    </message>
    <message>
        <source>Open data, a job, a script or a tokenizer</source>
        <translation>データ、ジョブ、スクリプト、トークナイザーを開く</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>ファイルを開く…</translation>
    </message>
    <message>
        <source>Connect to a server…</source>
        <translation>サーバーに接続…</translation>
    </message>
    <message>
        <source>New run: %1</source>
        <translation>新しい実行: %1</translation>
    </message>
    <message>
        <source>Example: %1</source>
        <translation>例: %1</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>ヘルプ</translation>
    </message>
</context>
<context>
    <name>lathe::MatchResultsTab</name>
    <message>
        <source>Records</source>
        <translation>レコード</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候補</translation>
    </message>
    <message>
        <source>Clusters</source>
        <translation>クラスター</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>%L1 are distinct</source>
        <translation>重複を除くと %L1 件</translation>
    </message>
    <message>
        <source>The cross-encoder scored %L1 of them</source>
        <translation>うち %L1 件をクロスエンコーダーが評価</translation>
    </message>
    <message>
        <source>%L1 matching pairs</source>
        <translation>一致するペアは %L1 件</translation>
    </message>
    <message>
        <source>Precision %1, recall %2; the candidates hold %3 of the true pairs</source>
        <translation>適合率 %1、再現率 %2。候補に含まれる正解ペアの割合は %3</translation>
    </message>
    <message>
        <source>Threshold %1.</source>
        <translation>しきい値 %1。</translation>
    </message>
    <message>
        <source>candidates</source>
        <translation>候補</translation>
    </message>
    <message>
        <source>score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Candidates by score</source>
        <translation>スコア別の候補数</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Show as table</source>
        <translation>表で表示</translation>
    </message>
</context>
<context>
    <name>lathe::MediaCard</name>
    <message>
        <source>The image is damaged, too large, or no PNG, JPEG or GIF.</source>
        <translation>画像が破損しているか、大きすぎるか、PNG、JPEG、GIF のいずれでもありません。</translation>
    </message>
    <message>
        <source>Images</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>ステップ %1</translation>
    </message>
    <message>
        <source>count</source>
        <translation>度数</translation>
    </message>
    <message>
        <source>value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>テキスト</translation>
    </message>
</context>
<context>
    <name>lathe::MediaView</name>
    <message>
        <source>This run has logged nothing here up to this step.</source>
        <translation>この実行は、このステップまでここに何も記録していません。</translation>
    </message>
    <message>
        <source>Tag</source>
        <translation>タグ</translation>
    </message>
    <message>
        <source>This cannot be shown</source>
        <translation>表示できません</translation>
    </message>
    <message>
        <source>No images, text or histograms</source>
        <translation>画像、テキスト、ヒストグラムはありません</translation>
    </message>
    <message>
        <source>Those that a script logs for TensorBoard, MLflow or Weights &amp; Biases appear here.</source>
        <translation>スクリプトが TensorBoard、MLflow、Weights &amp; Biases 向けに記録したものがここに表示されます。</translation>
    </message>
    <message>
        <source>images</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>histogram</source>
        <translation>ヒストグラム</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>ステップ %1</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>ステップ</translation>
    </message>
    <message>
        <source>The first %1 runs are shown.</source>
        <translation>最初の %1 件の実行を表示しています。</translation>
    </message>
</context>
<context>
    <name>lathe::ModelTab</name>
    <message>
        <source>Nothing to try</source>
        <translation>試せるものはありません</translation>
    </message>
    <message>
        <source>This model gives vectors, which are in the run&apos;s output folder.</source>
        <translation>このモデルはベクトルを出力します。実行の output フォルダーにあります。</translation>
    </message>
</context>
<context>
    <name>lathe::NewRunPage</name>
    <message>
        <source>New run</source>
        <translation>新規実行</translation>
    </message>
    <message>
        <source>Checking: %L1 rows read</source>
        <translation>チェック中: %L1 行を読み込み済み</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>ジョブ</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>例</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>チェック中…</translation>
    </message>
    <message>
        <source>%L1 %2 rows</source>
        <translation>%2 %L1 行</translation>
    </message>
    <message>
        <source>%L1 steps</source>
        <translation>%L1 ステップ</translation>
    </message>
    <message>
        <source>Ready to launch</source>
        <translation>開始できます</translation>
    </message>
    <message>
        <source>up to %1 on disk</source>
        <translation>ディスク最大 %1</translation>
    </message>
    <message>
        <source>See all %1</source>
        <translation>全 %1 件を表示</translation>
    </message>
    <message>
        <source>Data check</source>
        <translation>データチェック</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>再チェック</translation>
    </message>
    <message>
        <source>Launching…</source>
        <translation>開始中…</translation>
    </message>
    <message>
        <source>Copied. Paste it into a terminal.</source>
        <translation>コピーしました。ターミナルに貼り付けてください。</translation>
    </message>
    <message>
        <source>Copy as command</source>
        <translation>コマンドをコピー</translation>
    </message>
    <message>
        <source>Sweep…</source>
        <translation>スイープ…</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>開始</translation>
    </message>
    <message>
        <source>The run continues if you close this window (Ctrl+Enter)</source>
        <translation>このウィンドウを閉じても実行は続きます（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Queue a hyperparameter sweep of this job</source>
        <translation>このジョブのハイパーパラメータースイープをキューに追加します</translation>
    </message>
    <message>
        <source>Answer the question to continue.</source>
        <translation>続けるには質問に答えてください。</translation>
    </message>
    <message>
        <source>Fill in “%1” to continue.</source>
        <translation>続けるには「%1」を入力してください。</translation>
    </message>
    <message>
        <source>Launch on %1</source>
        <translation>%1 で開始</translation>
    </message>
    <message>
        <source>New run on %1</source>
        <translation>%1 での新規実行</translation>
    </message>
    <message>
        <source>The job is checked, and its files on this computer are uploaded, when you have finished typing.</source>
        <translation>入力が終わると、ジョブがチェックされ、このコンピューター上のファイルがアップロードされます。</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>今すぐチェック</translation>
    </message>
    <message>
        <source>The job has not been checked.</source>
        <translation>ジョブはチェックされていません。</translation>
    </message>
    <message>
        <source>about %1 of memory</source>
        <translation>メモリ約 %1</translation>
    </message>
</context>
<context>
    <name>lathe::NlaForm</name>
    <message>
        <source>Any role</source>
        <translation>役割の指定なし</translation>
    </message>
    <message>
        <source>Actor</source>
        <translation>アクター</translation>
    </message>
    <message>
        <source>Critic</source>
        <translation>クリティック</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>役割</translation>
    </message>
    <message>
        <source>Write a model&apos;s sidecar</source>
        <translation>モデルのサイドカーを作成</translation>
    </message>
    <message>
        <source>Model folder</source>
        <translation>モデルフォルダー</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>ステージ</translation>
    </message>
    <message>
        <source>such as sft or rl</source>
        <translation>例: sft、rl</translation>
    </message>
    <message>
        <source>Base checkpoint</source>
        <translation>ベースチェックポイント</translation>
    </message>
    <message>
        <source>Created by</source>
        <translation>作成者</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>参照…</translation>
    </message>
    <message>
        <source>Tokenizer</source>
        <translation>トークナイザー</translation>
    </message>
    <message>
        <source>a path or a hub name</source>
        <translation>パスまたは Hub 名</translation>
    </message>
    <message>
        <source>Prompt data</source>
        <translation>プロンプトデータ</translation>
    </message>
    <message>
        <source>a Parquet file</source>
        <translation>Parquet ファイル</translation>
    </message>
    <message>
        <source>Injection scale</source>
        <translation>注入スケール</translation>
    </message>
    <message>
        <source>Rollouts</source>
        <translation>ロールアウト</translation>
    </message>
    <message>
        <source>Prefix cache off</source>
        <translation>プレフィックスキャッシュ無効</translation>
    </message>
    <message>
        <source>same as this sidecar</source>
        <translation>このサイドカーと同じ</translation>
    </message>
    <message>
        <source>from sidecar</source>
        <translation>サイドカーの値</translation>
    </message>
</context>
<context>
    <name>lathe::OpeningView</name>
    <message>
        <source>Another workspace…</source>
        <translation>別のワークスペース…</translation>
    </message>
    <message>
        <source>%1 cannot be opened</source>
        <translation>%1 を開けません</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>%1 を開いています</translation>
    </message>
    <message>
        <source>%1 is not open</source>
        <translation>%1 は開かれていません</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>再試行</translation>
    </message>
</context>
<context>
    <name>lathe::OptionField</name>
    <message>
        <source>Add…</source>
        <translation>追加…</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>参照…</translation>
    </message>
    <message>
        <source>required</source>
        <translation>必須</translation>
    </message>
    <message>
        <source>optional</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>name: path, one per line</source>
        <translation>名前: パス（1 行に 1 つ）</translation>
    </message>
    <message>
        <source>name: value, one per line</source>
        <translation>名前: 値（1 行に 1 つ）</translation>
    </message>
</context>
<context>
    <name>lathe::OptionsTab</name>
    <message>
        <source>Options</source>
        <translation>オプション</translation>
    </message>
    <message>
        <source># The imported log has no hyperparameters.</source>
        <translation># 取り込んだログにハイパーパラメーターの記録がありません。</translation>
    </message>
</context>
<context>
    <name>lathe::PairBrowser</name>
    <message>
        <source>left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>What to list</source>
        <translation>表示する一覧</translation>
    </message>
    <message>
        <source>Matches, least sure first</source>
        <translation>一致（確度の低い順）</translation>
    </message>
    <message>
        <source>Other candidates, likeliest first</source>
        <translation>その他の候補（確度の高い順）</translation>
    </message>
    <message>
        <source>Pairs and records</source>
        <translation>ペアとレコード</translation>
    </message>
    <message>
        <source>Select a pair to see why it has its score.</source>
        <translation>ペアを選択すると、そのスコアの理由が表示されます。</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>クラスター</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>テーブル</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>レコード</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>Select a record to see its candidates.</source>
        <translation>レコードを選択すると、その候補が表示されます。</translation>
    </message>
    <message>
        <source>Records with “%1”</source>
        <translation>「%1」を含むレコード</translation>
    </message>
    <message>
        <source>Candidates of %1</source>
        <translation>%1 の候補</translation>
    </message>
    <message>
        <source>Cluster of %1</source>
        <translation>%1 のクラスター</translation>
    </message>
    <message>
        <source>Find a record by id or text</source>
        <translation>ID またはテキストでレコードを検索</translation>
    </message>
    <message>
        <source>Left&apos;s candidates</source>
        <translation>左の候補</translation>
    </message>
    <message>
        <source>Right&apos;s candidates</source>
        <translation>右の候補</translation>
    </message>
</context>
<context>
    <name>lathe::PairCard</name>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>The two records</source>
        <translation>2 つのレコード</translation>
    </message>
    <message>
        <source>Any two records, before comparing them</source>
        <translation>比較する前の任意の 2 レコード</translation>
    </message>
    <message>
        <source>Their other candidates</source>
        <translation>ほかの候補</translation>
    </message>
    <message>
        <source>Learned from the labels</source>
        <translation>ラベルからの学習</translation>
    </message>
    <message>
        <source>The cross-encoder</source>
        <translation>クロスエンコーダー</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>decided by the labels</source>
        <translation>ラベルにより確定</translation>
    </message>
    <message>
        <source>score %1</source>
        <translation>スコア %1</translation>
    </message>
    <message>
        <source>Log-odds</source>
        <translation>対数オッズ</translation>
    </message>
</context>
<context>
    <name>lathe::PairResultsTab</name>
    <message>
        <source>Threshold</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>The rows&apos; text cannot be shown. </source>
        <translation>行のテキストを表示できません。 </translation>
    </message>
    <message>
        <source>Threshold %1, chosen on validation</source>
        <translation>しきい値 %1（検証で選択）</translation>
    </message>
    <message>
        <source>precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>リセット</translation>
    </message>
    <message>
        <source>false negative</source>
        <translation>偽陰性</translation>
    </message>
    <message>
        <source>false positive</source>
        <translation>偽陽性</translation>
    </message>
    <message>
        <source>Misclassified rows</source>
        <translation>誤分類した行</translation>
    </message>
    <message>
        <source>Threshold %1, set manually</source>
        <translation>しきい値 %1（手動で変更）</translation>
    </message>
    <message>
        <source>Precision-recall curve</source>
        <translation>適合率-再現率曲線</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>誤り</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右</translation>
    </message>
    <message>
        <source>What is typed</source>
        <translation>入力する値の種類</translation>
    </message>
    <message>
        <source>Precision at least</source>
        <translation>適合率の下限</translation>
    </message>
    <message>
        <source>Recall at least</source>
        <translation>再現率の下限</translation>
    </message>
    <message>
        <source>Score a file…</source>
        <translation>ファイルをスコアリング…</translation>
    </message>
    <message>
        <source>Score a file with this model and this threshold</source>
        <translation>このモデルとしきい値でファイルにスコアを付けます</translation>
    </message>
    <message>
        <source>no match</source>
        <translation>不一致</translation>
    </message>
    <message>
        <source>match</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>Type a number from 0 to 1, or a percentage.</source>
        <translation>0 から 1 の数、またはパーセントを入力してください。</translation>
    </message>
    <message>
        <source>Threshold %1, which gives that on validation</source>
        <translation>しきい値 %1 (検証で条件を満たす値)</translation>
    </message>
    <message>
        <source>Threshold, precision or recall</source>
        <translation>しきい値、適合率、再現率のいずれか</translation>
    </message>
</context>
<context>
    <name>lathe::ParallelView</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行座標</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Hover over a line to see its run. Drag along an axis to filter; click the axis to clear.</source>
        <translation>線にカーソルを合わせると実行名を表示します。軸に沿ってドラッグすると絞り込み、軸をクリックすると解除します。</translation>
    </message>
</context>
<context>
    <name>lathe::PickedHistories</name>
    <message>
        <source>%1 is out of touch, so its curves may be behind or missing.</source>
        <translation>%1 と通信できないため、その曲線は古いか、表示されていない可能性があります。</translation>
    </message>
</context>
<context>
    <name>lathe::Plot</name>
    <message>
        <source>at %1</source>
        <translation>位置 %1</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>ズームをリセット</translation>
    </message>
    <message>
        <source>Export as %1…</source>
        <translation>%1 でエクスポート…</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（位置 %2）</translation>
    </message>
    <message>
        <source>Plot actions</source>
        <translation>グラフの操作</translation>
    </message>
    <message numerus="yes">
        <source>%n out of range</source>
        <translation>
            <numerusform>範囲外 %n 点</numerusform>
        </translation>
    </message>
    <message>
        <source>no data yet</source>
        <translation>データなし</translation>
    </message>
    <message>
        <source>Export plot</source>
        <translation>グラフのエクスポート</translation>
    </message>
    <message>
        <source>Fetching every point…</source>
        <translation>すべてのデータ点を取得しています…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
</context>
<context>
    <name>lathe::PredictResultsTab</name>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>Macro-F1</source>
        <translation>マクロ F1</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>On %L1 labelled rows: %2</source>
        <translation>ラベル付き %L1 行: %2</translation>
    </message>
    <message>
        <source>Threshold %1.</source>
        <translation>しきい値 %1。</translation>
    </message>
    <message>
        <source>On the model&apos;s validation pairs: %1</source>
        <translation>モデルの検証ペア: %1</translation>
    </message>
</context>
<context>
    <name>lathe::PromptDialog</name>
    <message>
        <source>Trust %1?</source>
        <translation>%1 を信頼しますか?</translation>
    </message>
    <message>
        <source>Log in to %1</source>
        <translation>%1 にログイン</translation>
    </message>
    <message>
        <source>Trust it only if this is the fingerprint that the server&apos;s administrator gave you.</source>
        <translation>サーバー管理者から伝えられたフィンガープリントと一致する場合にのみ信頼してください。</translation>
    </message>
    <message>
        <source>The answer goes to ssh. Lathe does not store it.</source>
        <translation>入力内容は ssh に渡されます。Lathe は保存しません。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Trust and connect</source>
        <translation>信頼して接続</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>続行</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>応答</translation>
    </message>
</context>
<context>
    <name>lathe::ProvenanceTab</name>
    <message>
        <source>Packages</source>
        <translation>パッケージ</translation>
    </message>
    <message>
        <source>Commit: %1</source>
        <translation>コミット: %1</translation>
    </message>
    <message>
        <source>Python: %1</source>
        <translation>Python: %1</translation>
    </message>
    <message>
        <source>Command: %1</source>
        <translation>コマンド: %1</translation>
    </message>
    <message>
        <source>Devices: %1</source>
        <translation>デバイス: %1</translation>
    </message>
    <message>
        <source>No Git commit was recorded. Compare still shows how the code of two runs differs.</source>
        <translation>Git のコミットは記録されていません。2 件の実行のコードの違いは「比較」で確認できます。</translation>
    </message>
    <message>
        <source>Only the run&apos;s owner can read its uncommitted changes.</source>
        <translation>未コミットの変更を読めるのは実行の所有者だけです。</translation>
    </message>
    <message>
        <source>No uncommitted changes were recorded.</source>
        <translation>未コミットの変更は記録されていません。</translation>
    </message>
    <message>
        <source>Package</source>
        <translation>パッケージ</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>バージョン</translation>
    </message>
    <message>
        <source>Uncommitted changes</source>
        <translation>未コミットの変更</translation>
    </message>
</context>
<context>
    <name>lathe::QueuePanel</name>
    <message>
        <source>Queue</source>
        <translation>キュー</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>実行</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>The queue is paused</source>
        <translation>キューは一時停止中です</translation>
    </message>
    <message>
        <source>The queue is empty</source>
        <translation>キューは空です</translation>
    </message>
    <message>
        <source>Runs wait here until their GPUs or cores are free.</source>
        <translation>実行は、GPU やコアが空くまでここで待機します。</translation>
    </message>
    <message>
        <source>Stops the run. Resume queues it again</source>
        <translation>実行を停止します。「再開」でキューに戻せます</translation>
    </message>
    <message>
        <source>Runs that have already started continue</source>
        <translation>開始済みの実行は続行します</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>順番</translation>
    </message>
    <message>
        <source>Resume queue</source>
        <translation>キューを再開</translation>
    </message>
    <message>
        <source>Pause queue</source>
        <translation>キューを一時停止</translation>
    </message>
    <message>
        <source>Move to front</source>
        <translation>先頭へ</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上へ</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下へ</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>キューから削除</translation>
    </message>
</context>
<context>
    <name>lathe::RetrievalResultsTab</name>
    <message>
        <source>Accuracy</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>Merges per token</source>
        <translation>トークンあたりマージ数</translation>
    </message>
    <message>
        <source>Languages</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>Pairs</source>
        <translation>ペア数</translation>
    </message>
    <message>
        <source>Sentence</source>
        <translation>文</translation>
    </message>
    <message>
        <source>Reverse accuracy</source>
        <translation>逆方向の正解率</translation>
    </message>
    <message>
        <source>Metrics by language pair</source>
        <translation>言語ペア別の指標</translation>
    </message>
    <message>
        <source>Retrieval errors</source>
        <translation>検索の誤り</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参照訳</translation>
    </message>
    <message>
        <source>Retrieved</source>
        <translation>検索結果</translation>
    </message>
    <message>
        <source>No retrieval errors.</source>
        <translation>検索の誤りはありません。</translation>
    </message>
    <message>
        <source>Retrieval errors, most confident first</source>
        <translation>検索の誤り（確信度の高い順）</translation>
    </message>
</context>
<context>
    <name>lathe::ReviewTab</name>
    <message>
        <source>Which pairs to review</source>
        <translation>レビューするペア</translation>
    </message>
    <message>
        <source>Pairs in doubt</source>
        <translation>判断の難しいペア</translation>
    </message>
    <message>
        <source>Random matches</source>
        <translation>無作為に選んだ一致</translation>
    </message>
    <message>
        <source>Start a run that learns from all answers so far, and reuses the candidates</source>
        <translation>これまでの回答から学習する実行を開始します。候補は再利用されます</translation>
    </message>
    <message>
        <source>Fine-tune a cross-encoder on the answers…</source>
        <translation>回答でクロスエンコーダーをファインチューニング…</translation>
    </message>
    <message>
        <source>Review actions</source>
        <translation>レビューの操作</translation>
    </message>
    <message>
        <source>Nothing to review yet</source>
        <translation>レビューするものはまだありません</translation>
    </message>
    <message>
        <source>The pairs in doubt appear here when the run has finished.</source>
        <translation>実行が完了すると、判断の難しいペアがここに表示されます。</translation>
    </message>
    <message>
        <source>Resume the run, and let it finish.</source>
        <translation>実行を再開して、完了させてください。</translation>
    </message>
    <message>
        <source>No pair is left to review here.</source>
        <translation>レビューするペアは残っていません。</translation>
    </message>
    <message>
        <source>%L1 same, %L2 different, %L3 unsure</source>
        <translation>同じ %L1、異なる %L2、不明 %L3</translation>
    </message>
    <message>
        <source>Are these two records the same thing? Learn after every 100 to 150 answers.</source>
        <translation>この 2 つのレコードは同じものですか？ 100〜150 件回答するごとに学習してください。</translation>
    </message>
    <message>
        <source>Answers for random matches estimate the precision. Pairs in doubt cannot.</source>
        <translation>無作為に選んだ一致への回答から適合率を推定します。判断の難しいペアでは推定できません。</translation>
    </message>
    <message>
        <source>Precision %1%, from %2% to %3% (95% interval): %L4 of %L5 random matches are right.</source>
        <translation>適合率 %1%（95% 区間は %2%〜%3%）。無作為に選んだ一致 %L5 件中 %L4 件が正解です。</translation>
    </message>
    <message>
        <source>Same (Y)</source>
        <translation>同じ (Y)</translation>
    </message>
    <message>
        <source>Different (N)</source>
        <translation>異なる (N)</translation>
    </message>
    <message>
        <source>Unsure (U)</source>
        <translation>不明 (U)</translation>
    </message>
    <message>
        <source>Undo (Z)</source>
        <translation>元に戻す (Z)</translation>
    </message>
    <message>
        <source>Learn from these</source>
        <translation>回答から学習</translation>
    </message>
</context>
<context>
    <name>lathe::RunFilterLine</name>
    <message>
        <source>Filter, such as tag:baseline best&gt;0.8</source>
        <translation>フィルター（例: tag:baseline best&gt;0.8）</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>フィルター</translation>
    </message>
    <message>
        <source>Type words, or terms such as job:classifier, state:running, test.f1&gt;0.8 or training.epochs=3. A leading minus negates a term. archived:yes shows archived runs.</source>
        <translation>単語のほか、job:classifier、state:running、test.f1&gt;0.8、training.epochs=3 などの条件を使えます。先頭にマイナスを付けると否定になります。archived:yes でアーカイブ済みの実行を表示します。</translation>
    </message>
</context>
<context>
    <name>lathe::RunListModel</name>
    <message>
        <source>queued</source>
        <translation>待機中</translation>
    </message>
    <message>
        <source>running</source>
        <translation>実行中</translation>
    </message>
    <message>
        <source>stopping</source>
        <translation>停止処理中</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>停止済み</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>完了</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失敗</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>異常終了</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>取込済み</translation>
    </message>
    <message>
        <source>now</source>
        <translation>たった今</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 時間</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 日</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>残り %1</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状態</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>ジョブ</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進捗</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最良</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>経過</translation>
    </message>
    <message>
        <source>unreadable</source>
        <translation>読込不可</translation>
    </message>
</context>
<context>
    <name>lathe::RunOrganiser</name>
    <message numerus="yes">
        <source>%n runs</source>
        <translation>
            <numerusform>%n 件の実行</numerusform>
        </translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Moved %1 to the trash.</source>
        <translation>%1 をごみ箱に移動しました。</translation>
    </message>
    <message>
        <source>The trash is empty.</source>
        <translation>ごみ箱は空です。</translation>
    </message>
    <message>
        <source>Archived %1. Filter by archived:yes to see archived runs.</source>
        <translation>%1 をアーカイブしました。フィルター archived:yes でアーカイブ済みの実行を表示できます。</translation>
    </message>
    <message>
        <source>%1 is still running or queued. Stop it first.</source>
        <translation>%1 は実行中または待機中です。先に停止してください。</translation>
    </message>
    <message>
        <source>Restore from trash</source>
        <translation>ごみ箱から復元</translation>
    </message>
    <message>
        <source>Runs found in %1: %2. They update as their logs grow.</source>
        <translation>%1 で %2 件の実行が見つかりました。ログの更新は自動で反映されます。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1 を保存しました。</translation>
    </message>
    <message>
        <source>Runs found in %1: %2. Their logs were uploaded; import them again to bring them up to date.</source>
        <translation>%1 で見つかった実行: %2 件。ログをアップロードしました。最新の状態にするには、もう一度インポートしてください。</translation>
    </message>
</context>
<context>
    <name>lathe::RunPicker</name>
    <message>
        <source>Runs to compare</source>
        <translation>比較する実行</translation>
    </message>
    <message>
        <source>All shown</source>
        <translation>表示中すべて</translation>
    </message>
    <message>
        <source>None</source>
        <translation>解除</translation>
    </message>
    <message>
        <source>%1 (max)</source>
        <translation>%1 件（上限）</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>%1 件選択</translation>
    </message>
    <message>
        <source>Workspace to select runs from</source>
        <translation>実行を選ぶワークスペース</translation>
    </message>
    <message>
        <source>%1 (%2 selected)</source>
        <translation>%1（%2 件選択）</translation>
    </message>
</context>
<context>
    <name>lathe::RunTab</name>
    <message>
        <source>This cannot be shown</source>
        <translation>表示できません</translation>
    </message>
    <message>
        <source>Scored %L1 rows</source>
        <translation>%L1 行のスコアを計算しました</translation>
    </message>
    <message>
        <source>The output is in %1.</source>
        <translation>出力は %1 にあります。</translation>
    </message>
    <message>
        <source>No results yet</source>
        <translation>結果はまだありません</translation>
    </message>
    <message>
        <source>Resume the run, and let it finish.</source>
        <translation>実行を再開して、完了させてください。</translation>
    </message>
    <message>
        <source>Results appear here as soon as the run has any.</source>
        <translation>結果が出ると、ここに表示されます。</translation>
    </message>
    <message>
        <source>Loading the run…</source>
        <translation>実行を読み込み中…</translation>
    </message>
</context>
<context>
    <name>lathe::RunTable</name>
    <message>
        <source>Runs</source>
        <translation>実行一覧</translation>
    </message>
</context>
<context>
    <name>lathe::RunView</name>
    <message>
        <source>Save a checkpoint and stop (Ctrl+.)</source>
        <translation>チェックポイントを保存して停止します（Ctrl+.）</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>学習曲線</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>オプション</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>ログ</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>試す</translation>
    </message>
    <message>
        <source>Resume with changes…</source>
        <translation>変更して再開…</translation>
    </message>
    <message>
        <source>New run with these options</source>
        <translation>このオプションで新規実行</translation>
    </message>
    <message>
        <source>Score a file with this model</source>
        <translation>このモデルでファイルのスコアを計算</translation>
    </message>
    <message>
        <source>Checkpoints, fork and export</source>
        <translation>チェックポイント・フォーク・エクスポート</translation>
    </message>
    <message>
        <source>Kill, without a checkpoint</source>
        <translation>強制終了（チェックポイントなし）</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>ステップ %1 / %2</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>ステップ %1</translation>
    </message>
    <message>
        <source>%L1 rows/s</source>
        <translation>%L1 行/秒</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>残り %1</translation>
    </message>
    <message>
        <source>best at step %1</source>
        <translation>最良はステップ %1</translation>
    </message>
    <message>
        <source>Resume with changes</source>
        <translation>変更して再開</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>See all %1</source>
        <translation>%1 件すべてを表示</translation>
    </message>
    <message>
        <source>Warnings about this result</source>
        <translation>この結果についての警告</translation>
    </message>
    <message>
        <source>Resume from the newest intact checkpoint (Ctrl+R)</source>
        <translation>破損していない最新のチェックポイントから再開します（Ctrl+R）</translation>
    </message>
    <message>
        <source>Run actions</source>
        <translation>実行の操作</translation>
    </message>
    <message>
        <source>Compare runs in this sweep</source>
        <translation>同じスイープの実行を比較</translation>
    </message>
    <message>
        <source>Open run folder</source>
        <translation>実行フォルダーを開く</translation>
    </message>
    <message>
        <source>Inspect merges</source>
        <translation>マージを表示</translation>
    </message>
    <message>
        <source>Inspect tokens</source>
        <translation>トークンを表示</translation>
    </message>
    <message>
        <source>finished (early stopping)</source>
        <translation>完了（早期終了）</translation>
    </message>
    <message>
        <source>One key=value per line, such as compute.device=cpu.
Only paths and compute options can change.</source>
        <translation>1 行に 1 つずつ key=value を入力します（例: compute.device=cpu）。
変更できるのはパスと compute のオプションだけです。</translation>
    </message>
    <message>
        <source>Copy the run&apos;s output, such as its model, to this computer</source>
        <translation>モデルなどの実行の出力をこのコンピューターにコピーします</translation>
    </message>
    <message>
        <source>Download run folder…</source>
        <translation>実行フォルダーをダウンロード…</translation>
    </message>
    <message>
        <source>Waiting to stop…</source>
        <translation>停止を待機中…</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>ダウンロード…</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>レビュー</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>メディア</translation>
    </message>
    <message>
        <source>System</source>
        <translation>システム</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>コード</translation>
    </message>
</context>
<context>
    <name>lathe::RunsPage</name>
    <message>
        <source>Runs</source>
        <translation>実行一覧</translation>
    </message>
    <message>
        <source>Try the example</source>
        <translation>サンプルを試す</translation>
    </message>
    <message>
        <source>Use my own data</source>
        <translation>自分のデータを使う</translation>
    </message>
    <message>
        <source>Import logs…</source>
        <translation>ログを取り込む…</translation>
    </message>
    <message>
        <source>Columns…</source>
        <translation>列…</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>CSV でエクスポート…</translation>
    </message>
    <message>
        <source>Name, tags and note…</source>
        <translation>名前・タグ・メモ…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation>実行はまだありません</translation>
    </message>
    <message numerus="yes">
        <source>%n runs are selected</source>
        <translation>
            <numerusform>%n 件の実行を選択中</numerusform>
        </translation>
    </message>
    <message>
        <source>Right-click them to tag them, archive them or move them to the trash.</source>
        <translation>右クリックで、タグ付け、アーカイブ、ごみ箱への移動ができます。</translation>
    </message>
    <message>
        <source>No run matches</source>
        <translation>一致する実行がありません</translation>
    </message>
    <message>
        <source>Table actions</source>
        <translation>テーブルの操作</translation>
    </message>
    <message>
        <source>Export table</source>
        <translation>テーブルのエクスポート</translation>
    </message>
    <message>
        <source>Show archived runs</source>
        <translation>アーカイブ済みの実行を表示</translation>
    </message>
    <message>
        <source>Restore from trash…</source>
        <translation>ごみ箱から復元…</translation>
    </message>
    <message>
        <source>Archive or unarchive</source>
        <translation>アーカイブ／解除</translation>
    </message>
    <message>
        <source>Move to trash</source>
        <translation>ごみ箱に移動</translation>
    </message>
    <message>
        <source>The example trains a small model to match business records, and takes a few minutes. Or drop a data file, or a folder of another tool&apos;s logs, on this window.</source>
        <translation>サンプルでは、企業レコードを名寄せする小さなモデルを数分で学習します。データファイルや別のツールのログのフォルダーを、このウィンドウにドロップすることもできます。</translation>
    </message>
    <message>
        <source>Change or clear the filter. archived:yes shows archived runs.</source>
        <translation>フィルターを変更するか、クリアしてください。archived:yes でアーカイブ済みの実行を表示します。</translation>
    </message>
    <message>
        <source>Compare runs</source>
        <translation>実行を比較</translation>
    </message>
    <message>
        <source>Connect to a server…</source>
        <translation>サーバーに接続…</translation>
    </message>
    <message>
        <source>No runs on %1 yet</source>
        <translation>%1 に実行はまだありません</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>A folder with another tool&apos;s logs</source>
        <translation>ほかのツールのログがあるフォルダー</translation>
    </message>
</context>
<context>
    <name>lathe::SavedComparisons</name>
    <message>
        <source>Saved</source>
        <translation>保存済み</translation>
    </message>
    <message>
        <source>Saved comparisons</source>
        <translation>保存した比較</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Save this comparison…</source>
        <translation>この比較を保存…</translation>
    </message>
    <message>
        <source>Save this comparison</source>
        <translation>この比較を保存</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名前</translation>
    </message>
</context>
<context>
    <name>lathe::ScoredRowsView</name>
    <message>
        <source>Scored rows</source>
        <translation>スコア付きの行</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Save the rows that are shown as a workbook, CSV or Parquet</source>
        <translation>表示中の行をブック、CSV、Parquet で保存します</translation>
    </message>
    <message>
        <source>Selecting rows…</source>
        <translation>行を抽出中…</translation>
    </message>
    <message>
        <source>Save scored rows</source>
        <translation>スコア付きの行を保存</translation>
    </message>
    <message>
        <source>Saved %1 to %2.</source>
        <translation>%1を %2 に保存しました。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>Filter: a word, score&gt;0.9, or column=value</source>
        <translation>フィルター: 語、score&gt;0.9、列=値</translation>
    </message>
</context>
<context>
    <name>lathe::SidecarTab</name>
    <message>
        <source>Key</source>
        <translation>キー</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>値</translation>
    </message>
    <message>
        <source>No sidecar</source>
        <translation>サイドカーがありません</translation>
    </message>
    <message>
        <source>Lathe puts lathe_meta.yaml beside every model that it trains, and also reads nla_meta.yaml.</source>
        <translation>Lathe は、学習したすべてのモデルと同じ場所に lathe_meta.yaml を保存します。nla_meta.yaml も読み込めます。</translation>
    </message>
    <message>
        <source>Sidecar values</source>
        <translation>サイドカーの値</translation>
    </message>
    <message>
        <source>Sidecar text</source>
        <translation>サイドカーのテキスト</translation>
    </message>
</context>
<context>
    <name>lathe::SpanView</name>
    <message>
        <source>Tokenization steps</source>
        <translation>トークン化の手順</translation>
    </message>
</context>
<context>
    <name>lathe::SplitChoice</name>
    <message>
        <source>Split</source>
        <translation>分割</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>検証</translation>
    </message>
</context>
<context>
    <name>lathe::SplitStatisticsTab</name>
    <message>
        <source>%L1 empty</source>
        <translation>空 %L1 件</translation>
    </message>
    <message>
        <source>%L1 duplicates</source>
        <translation>重複 %L1 件</translation>
    </message>
    <message>
        <source>%L1 too short</source>
        <translation>短すぎる文 %L1 件</translation>
    </message>
    <message>
        <source>%L1 too long</source>
        <translation>長すぎる文 %L1 件</translation>
    </message>
    <message>
        <source>%L1 with the character U+2581</source>
        <translation>U+2581 を含む文 %L1 件</translation>
    </message>
    <message>
        <source>No line was dropped.</source>
        <translation>除外した行はありません。</translation>
    </message>
    <message>
        <source>Dropped: %1. The lines are in the run&apos;s output/dropped.jsonl.</source>
        <translation>除外: %1。該当する行は、この実行の output/dropped.jsonl にあります。</translation>
    </message>
    <message>
        <source>Statistics by split</source>
        <translation>分割別の統計</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>検証</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Sentences</source>
        <translation>文数</translation>
    </message>
    <message>
        <source>Characters</source>
        <translation>文字数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>トークン数</translation>
    </message>
    <message>
        <source>Characters per token</source>
        <translation>トークンあたり文字数</translation>
    </message>
    <message>
        <source>Byte fallback rate</source>
        <translation>バイトフォールバック率</translation>
    </message>
    <message>
        <source>Median length</source>
        <translation>長さの中央値</translation>
    </message>
    <message>
        <source>99th percentile length</source>
        <translation>長さの 99 パーセンタイル</translation>
    </message>
    <message>
        <source>Max length</source>
        <translation>最大長</translation>
    </message>
    <message>
        <source>Tokens, with BOS and EOS</source>
        <translation>トークン数（BOS・EOS を含む）</translation>
    </message>
    <message>
        <source>Sentences from %1</source>
        <translation>%1 の文数</translation>
    </message>
    <message>
        <source>%L1 pieces. Every sentence decodes from its tokens unchanged.</source>
        <translation>ピースは %L1 個です。すべての文をトークンから元どおりにデコードできます。</translation>
    </message>
</context>
<context>
    <name>lathe::Stepper</name>
    <message>
        <source>Play</source>
        <translation>再生</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>一時停止</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>前のステップ</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>次のステップ</translation>
    </message>
</context>
<context>
    <name>lathe::StepsTab</name>
    <message>
        <source>Nothing to tokenize</source>
        <translation>トークン化するテキストがありません</translation>
    </message>
    <message>
        <source>Type or paste some text above.</source>
        <translation>上にテキストを入力するか、貼り付けてください。</translation>
    </message>
    <message>
        <source>There are no steps to show</source>
        <translation>表示できる過程がありません</translation>
    </message>
    <message>
        <source>This tokenizer splits into whole words or characters, or has unused pieces.</source>
        <translation>このトークナイザーは単語単位か文字単位で分割するか、未使用のピースを含んでいます。</translation>
    </message>
    <message>
        <source>WordPiece takes the longest match in each word, from the left. Shorter matches are shown below it.</source>
        <translation>WordPiece は各単語で左から最長一致を選びます。より短い一致はその下に表示されます。</translation>
    </message>
    <message>
        <source>Of all paths through these %L1 pieces, the coloured one has the highest log probability: %2.</source>
        <translation>この %L1 個のピースを通る経路のうち、色付きの経路の対数確率が最大です: %2。</translation>
    </message>
    <message>
        <source>Before the first merge there are %L1 symbols.</source>
        <translation>最初のマージの前は、記号が %L1 個あります。</translation>
    </message>
    <message>
        <source>Merge %L1 of %L2 has rank %L3 and leaves %L4 tokens: %5 + %6</source>
        <translation>マージ %L1 / %L2（順位 %L3）で %L4 トークンになります: %5 + %6</translation>
    </message>
    <message>
        <source>Merges done</source>
        <translation>適用済みのマージ</translation>
    </message>
</context>
<context>
    <name>lathe::SweepDialog</name>
    <message>
        <source>Random samples</source>
        <translation>ランダムサンプル数</translation>
    </message>
    <message>
        <source> at random</source>
        <translation> 件（ランダム）</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>スイープ</translation>
    </message>
    <message>
        <source>Option to vary</source>
        <translation>変化させるオプション</translation>
    </message>
    <message>
        <source>values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Queue %1 runs</source>
        <translation>%1 件をキューに追加</translation>
    </message>
    <message>
        <source>full grid</source>
        <translation>全組み合わせ</translation>
    </message>
    <message>
        <source>The sweep&apos;s runs appear here.</source>
        <translation>スイープの実行がここに表示されます。</translation>
    </message>
    <message>
        <source>Separate values with commas, or give an integer range as 1..5. Random search also takes uniform(0, 0.5) and log(1e-5, 1e-3), and runs each sample with every seed.</source>
        <translation>値はカンマで区切るか、整数の範囲を 1..5 のように指定します。ランダムサーチでは uniform(0, 0.5) と log(1e-5, 1e-3) も使え、各サンプルをすべてのシードで実行します。</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>試行</translation>
    </message>
    <message>
        <source>Values to try</source>
        <translation>試す値</translation>
    </message>
    <message>
        <source>Add to queue</source>
        <translation>キューに追加</translation>
    </message>
    <message>
        <source>Sweep runs</source>
        <translation>スイープの実行</translation>
    </message>
    <message>
        <source>Successive halving: the best third goes on after a ninth and after a third of the training. A stopped run can be resumed.</source>
        <translation>Successive halving: 学習の 9 分の 1 と 3 分の 1 の時点で、上位 3 分の 1 だけが続行します。停止した実行は再開できます。</translation>
    </message>
    <message>
        <source>Goal</source>
        <translation>目標</translation>
    </message>
    <message>
        <source>goal by its name</source>
        <translation>名前から判断</translation>
    </message>
    <message>
        <source>lower is better</source>
        <translation>小さいほど良い</translation>
    </message>
    <message>
        <source>higher is better</source>
        <translation>大きいほど良い</translation>
    </message>
    <message>
        <source>Stop the runs that fall behind</source>
        <translation>劣勢の実行を停止する</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>メトリクス</translation>
    </message>
    <message>
        <source>main metric</source>
        <translation>主要メトリクス</translation>
    </message>
</context>
<context>
    <name>lathe::SystemTab</name>
    <message>
        <source>Memory, MB</source>
        <translation>メモリ (MB)</translation>
    </message>
    <message>
        <source>CPU, % of one core</source>
        <translation>CPU (1 コアに対する %)</translation>
    </message>
    <message>
        <source>GPU %1 memory, MB</source>
        <translation>GPU %1 のメモリ (MB)</translation>
    </message>
    <message>
        <source>GPU %1 utilization, %</source>
        <translation>GPU %1 の使用率 (%)</translation>
    </message>
    <message>
        <source>No load recorded</source>
        <translation>負荷の記録はありません</translation>
    </message>
    <message>
        <source>The use of the CPU, memory and GPUs appears here once the run works.</source>
        <translation>実行が動き始めると、CPU、メモリ、GPU の使用状況がここに表示されます。</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
</context>
<context>
    <name>lathe::TensorsTab</name>
    <message>
        <source>The tensors cannot be listed</source>
        <translation>テンソルの一覧を表示できません</translation>
    </message>
    <message>
        <source>No tensors</source>
        <translation>テンソルがありません</translation>
    </message>
    <message>
        <source>The file has changed. Open it again.</source>
        <translation>ファイルが変更されています。開き直してください。</translation>
    </message>
    <message>
        <source>%L1 NaN</source>
        <translation>NaN %L1 個</translation>
    </message>
    <message>
        <source>finite</source>
        <translation>有限</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>値</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>テンソル</translation>
    </message>
    <message>
        <source>Drop a safetensors file or a model folder here to list its tensors.</source>
        <translation>safetensors ファイルまたはモデルフォルダーをここにドロップすると、テンソルの一覧を表示します。</translation>
    </message>
    <message>
        <source>Tensors: %L1  ·  elements: %L2  ·  %3</source>
        <translation>テンソル: %L1  ·  要素数: %L2  ·  %3</translation>
    </message>
    <message>
        <source>%L1 Inf</source>
        <translation>無限大 %L1 個</translation>
    </message>
    <message>
        <source>Dtype</source>
        <translation>データ型</translation>
    </message>
    <message>
        <source>Std</source>
        <translation>標準偏差</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Found NaN or infinity in %1.</source>
        <translation>%1 に NaN または無限大があります。</translation>
    </message>
    <message>
        <source>Filter tensors</source>
        <translation>テンソルを絞り込む</translation>
    </message>
    <message>
        <source>Histogram of the selected tensor</source>
        <translation>選択したテンソルのヒストグラム</translation>
    </message>
</context>
<context>
    <name>lathe::TokenDataTab</name>
    <message>
        <source>Every sentence matches its hash and its line of text, and decodes from its tokens unchanged.</source>
        <translation>すべての文がハッシュおよびテキストの行と一致し、トークンから元どおりにデコードできます。</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>検証</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>分割</translation>
    </message>
    <message>
        <source>Sentence index, from 0</source>
        <translation>文のインデックス（0 始まり）</translation>
    </message>
    <message>
        <source>Sentence</source>
        <translation>文</translation>
    </message>
    <message>
        <source>of the split</source>
        <translation>分割</translation>
    </message>
    <message>
        <source>Type a sentence index, starting from 0.</source>
        <translation>文のインデックス（0 始まり）を入力してください。</translation>
    </message>
</context>
<context>
    <name>lathe::TokenizerColumn</name>
    <message>
        <source>Tokenizer</source>
        <translation>トークナイザー</translation>
    </message>
    <message>
        <source>Pick a tokenizer, or type a path or a hub name and press Enter</source>
        <translation>トークナイザーを選ぶか、パスまたは Hub 名を入力して Enter</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>参照…</translation>
    </message>
    <message>
        <source>Open a tokenizer</source>
        <translation>トークナイザーを開く</translation>
    </message>
    <message>
        <source>Pick one above, or drop a tokenizer.json or a .model file here.</source>
        <translation>上で選ぶか、tokenizer.json または .model ファイルをここにドロップしてください。</translation>
    </message>
    <message>
        <source>Tokenizers (*.json *.model *.model.* *.spm vocab.txt);;All files (*)</source>
        <translation>トークナイザー (*.json *.model *.model.* *.spm vocab.txt);;すべてのファイル (*)</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>読み込み中…</translation>
    </message>
    <message>
        <source>%L1 tokens</source>
        <translation>%L1 トークン</translation>
    </message>
    <message>
        <source>The tokenizer cannot be opened</source>
        <translation>トークナイザーを開けません</translation>
    </message>
    <message>
        <source>vocabulary size %L1</source>
        <translation>語彙サイズ %L1</translation>
    </message>
    <message>
        <source>%L1 chars/token</source>
        <translation>%L1 文字/トークン</translation>
    </message>
    <message>
        <source>%L1 differ</source>
        <translation>相違 %L1 個</translation>
    </message>
</context>
<context>
    <name>lathe::TokenizersPage</name>
    <message>
        <source>Text to tokenize</source>
        <translation>トークン化するテキスト</translation>
    </message>
    <message>
        <source>Type or paste text</source>
        <translation>テキストを入力または貼り付け</translation>
    </message>
    <message>
        <source>The apprentice resharpened 12 chisels. 職人は旋盤でお椀を削りました。</source>
        <translation>The apprentice resharpened 12 chisels. 職人は旋盤でお椀を削りました。</translation>
    </message>
    <message>
        <source>The tokenizer to show below</source>
        <translation>下に表示するトークナイザー</translation>
    </message>
    <message>
        <source>The left tokenizer</source>
        <translation>左のトークナイザー</translation>
    </message>
    <message>
        <source>The right tokenizer</source>
        <translation>右のトークナイザー</translation>
    </message>
    <message>
        <source>Learned merges</source>
        <translation>学習したマージ</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>過程</translation>
    </message>
    <message>
        <source>Vocabulary</source>
        <translation>語彙</translation>
    </message>
    <message>
        <source>Tokenizers</source>
        <translation>トークナイザー</translation>
    </message>
    <message>
        <source>Open a tokenizer to measure %1.</source>
        <translation>%1 を計測するには、トークナイザーを開いてください。</translation>
    </message>
    <message>
        <source>The first %L1 characters are shown. Drop a file to measure more.</source>
        <translation>最初の %L1 文字を表示しています。それ以上を計測するには、ファイルをドロップしてください。</translation>
    </message>
    <message>
        <source>Compare two</source>
        <translation>2 つを比較</translation>
    </message>
    <message>
        <source>File statistics</source>
        <translation>ファイルの統計</translation>
    </message>
</context>
<context>
    <name>lathe::TryPairTab</name>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>First record</source>
        <translation>1 つ目のレコード</translation>
    </message>
    <message>
        <source>Second record</source>
        <translation>2 つ目のレコード</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>Match: %1</source>
        <translation>一致: %1</translation>
    </message>
    <message>
        <source>No match: %1</source>
        <translation>不一致: %1</translation>
    </message>
    <message>
        <source>A score of %1 or more is a match.</source>
        <translation>スコアが %1 以上なら一致です。</translation>
    </message>
    <message>
        <source>The pair has %1 tokens.</source>
        <translation>ペアは %1 トークンです。</translation>
    </message>
    <message>
        <source>The weights are from step %1.</source>
        <translation>ステップ %1 の重みを使っています。</translation>
    </message>
    <message>
        <source>Type two records to see whether the model predicts a match.</source>
        <translation>2 つのレコードを入力すると、モデルが一致と予測するかを確認できます。</translation>
    </message>
    <message>
        <source>Running the model…</source>
        <translation>推論中…</translation>
    </message>
    <message>
        <source>The pair was truncated to %1 tokens.</source>
        <translation>ペアは %1 トークンに切り詰められました。</translation>
    </message>
</context>
<context>
    <name>lathe::TryRowTab</name>
    <message>
        <source>Too many columns to type</source>
        <translation>列が多すぎて入力できません</translation>
    </message>
    <message>
        <source>Choose “Score a file with this model” in the run&apos;s menu.</source>
        <translation>実行のメニューから「このモデルでファイルのスコアを計算」を選んでください。</translation>
    </message>
    <message>
        <source>Row %1 is labelled %2</source>
        <translation>行 %1 のラベルは %2</translation>
    </message>
    <message>
        <source>The weights are from step %1.</source>
        <translation>ステップ %1 の重みを使っています。</translation>
    </message>
    <message>
        <source>Next validation row</source>
        <translation>次の検証行</translation>
    </message>
    <message>
        <source>Running the model…</source>
        <translation>推論中…</translation>
    </message>
    <message>
        <source>Type values to see the predicted class.</source>
        <translation>値を入力すると、予測されたクラスを表示します。</translation>
    </message>
    <message>
        <source>Type or paste a text</source>
        <translation>テキストを入力または貼り付け</translation>
    </message>
</context>
<context>
    <name>lathe::TrySentenceTab</name>
    <message>
        <source>Type a sentence in any of the run&apos;s languages</source>
        <translation>この実行のいずれかの言語で文を入力</translation>
    </message>
    <message>
        <source>Cosine</source>
        <translation>類似度</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>Nearest translations</source>
        <translation>最も近い訳</translation>
    </message>
    <message>
        <source>There is nothing to search here</source>
        <translation>検索できるデータがありません</translation>
    </message>
    <message>
        <source>Try the model in the run that trained it.</source>
        <translation>モデルを学習した実行で試してください。</translation>
    </message>
    <message>
        <source>Sentence</source>
        <translation>文</translation>
    </message>
    <message>
        <source>The sentence&apos;s tokens and its nearest translations appear here.</source>
        <translation>文のトークンと最も近い訳がここに表示されます。</translation>
    </message>
    <message>
        <source>Read as %3, with merged tokens in colour. Searched %L2 sentences of the run&apos;s data with the weights from step %L1.</source>
        <translation>%3 として読み込み、マージしたトークンを色付きで示しています。ステップ %L1 の重みで、この実行のデータの %L2 文を検索しました。</translation>
    </message>
</context>
<context>
    <name>lathe::VerdictTab</name>
    <message>
        <source>Swap</source>
        <translation>入れ替え</translation>
    </message>
    <message>
        <source>fixed</source>
        <translation>改善</translation>
    </message>
    <message>
        <source>broken</source>
        <translation>悪化</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>変化</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>ラベル</translation>
    </message>
    <message>
        <source>First</source>
        <translation>1 つ目</translation>
    </message>
    <message>
        <source>Second</source>
        <translation>2 つ目</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>cut</source>
        <translation>切り捨て</translation>
    </message>
    <message>
        <source>The second record follows</source>
        <translation>ここから 2 つ目のレコード</translation>
    </message>
    <message>
        <source>Rows that changed</source>
        <translation>変化した行</translation>
    </message>
    <message>
        <source>Swap the baseline and the candidate</source>
        <translation>ベースラインと比較対象を入れ替えます</translation>
    </message>
    <message>
        <source>A verdict needs two runs</source>
        <translation>判定には 2 つの実行が必要です</translation>
    </message>
    <message>
        <source>Loading predictions…</source>
        <translation>予測を読み込み中…</translation>
    </message>
    <message>
        <source>At most %L1 fixed and %L1 broken rows are listed. lathe compare --json prints all.</source>
        <translation>改善した行と悪化した行は、それぞれ最大 %L1 行まで表示します。すべての行は lathe compare --json で出力できます。</translation>
    </message>
    <message>
        <source>All %1 tokens kept: %2</source>
        <translation>全 %1 トークンを入力: %2</translation>
    </message>
    <message>
        <source>%1 of %2 tokens truncated: %3</source>
        <translation>%2 トークンのうち %1 個を切り捨て: %3</translation>
    </message>
    <message>
        <source>Select two finished runs that were evaluated on the same rows, or two groups of runs that differ only in their seed.</source>
        <translation>同じ行で評価した完了済みの実行を 2 件、またはシードだけが異なる実行のグループを 2 つ選択してください。</translation>
    </message>
</context>
<context>
    <name>lathe::VocabularyTab</name>
    <message>
        <source>Search the vocabulary</source>
        <translation>語彙を検索</translation>
    </message>
    <message>
        <source>Search for text or an id</source>
        <translation>テキストまたは ID で検索</translation>
    </message>
    <message>
        <source>Vocabulary</source>
        <translation>語彙</translation>
    </message>
    <message>
        <source>The vocabulary cannot be shown</source>
        <translation>語彙を表示できません</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>テキスト</translation>
    </message>
    <message>
        <source>Piece, as in the file</source>
        <translation>ピース（ファイル内の表記）</translation>
    </message>
    <message>
        <source>Characters</source>
        <translation>文字数</translation>
    </message>
    <message>
        <source>Merge rank</source>
        <translation>マージ順位</translation>
    </message>
    <message>
        <source>Log probability</source>
        <translation>対数確率</translation>
    </message>
    <message>
        <source>%L1 of %L2 tokens</source>
        <translation>%L1 / %L2 トークン</translation>
    </message>
    <message>
        <source>No token matches</source>
        <translation>一致するトークンがありません</translation>
    </message>
    <message>
        <source>Type it above to see how it is tokenized.</source>
        <translation>上に入力すると、どのようにトークン化されるかを確認できます。</translation>
    </message>
</context>
<context>
    <name>lathe::WorkspaceButton</name>
    <message>
        <source>Workspace: %1</source>
        <translation>ワークスペース: %1</translation>
    </message>
    <message>
        <source>Connect to a server…</source>
        <translation>サーバーに接続…</translation>
    </message>
    <message>
        <source>Open a folder on this computer…</source>
        <translation>このコンピューターのフォルダーを開く…</translation>
    </message>
    <message>
        <source>Forget a workspace</source>
        <translation>ワークスペースを一覧から削除</translation>
    </message>
    <message>
        <source>Switch workspace, or connect to a server (Ctrl+Shift+O)</source>
        <translation>ワークスペースの切り替え、サーバーへの接続 (Ctrl+Shift+O)</translation>
    </message>
</context>
</TS>
