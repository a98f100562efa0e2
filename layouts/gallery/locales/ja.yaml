page:
  overview: 概要
  controls: コントロール
  forms: フォーム
  lists: リスト
  popups: ポップアップ
  layout: レイアウト
  languages: 言語
  skins: スキン
  motion: モーション
  effects: エフェクト
  charts: グラフ
  nodes: ノード
  game: ゲーム
  tool: ツール
quest:
  name: 古い水車小屋
  story: "おかえりなさい、[b]{name}[/b]。ランタンの灯が消え、火曜日から誰も粉屋を見ていません。"
  accept: 引き受ける
  later: あとで
