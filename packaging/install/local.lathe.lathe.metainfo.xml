<?xml version="1.0" encoding="UTF-8"?>
<!-- The Japanese is model-translated. -->
<component type="desktop-application">
  <id>local.lathe.lathe</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <name>Lathe</name>
  <name xml:lang="ja">Lathe</name>
  <summary>Launch, watch, resume and compare training runs</summary>
  <summary xml:lang="ja">学習の実行を開始、監視、再開、比較</summary>
  <description>
    <p>
      Lathe fine-tunes cross-encoders for record matching, trains classifiers on rows and time
      series, and turns raw text into a tokenizer and token data. A run goes on when the window
      closes, and a stopped run resumes to the same result.
    </p>
    <p xml:lang="ja">Lathe は、レコード照合用のクロスエンコーダーをファインチューニングし、表の行や時系列から分類器を学習し、生のテキストからトークナイザーとトークンデータを作成します。実行はウィンドウを閉じても続き、停止した実行を再開しても同じ結果になります。</p>
    <p>The first run that needs LibTorch downloads it, which takes several gigabytes.</p>
    <p xml:lang="ja">LibTorch を必要とする最初の実行時に、数ギガバイトの LibTorch をダウンロードします。</p>
  </description>
  <launchable type="desktop-id">lathe-desktop.desktop</launchable>
  <provides>
    <binary>lathe</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
