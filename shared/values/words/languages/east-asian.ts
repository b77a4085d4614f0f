import type { WordTable } from "./table.ts";

export const zh: WordTable = {
  buy:
    "加入购物车,加入購物車,添加到购物车,添加到購物車,添加至购物车,新增至購物車,加到购物车,加到購物車,放入购物车," +
    "放入購物車,加入购物袋,加入購物袋,添加到购物袋,加入购物篮,加入購物籃,立即购买,立即購買,马上购买,馬上購買," +
    "直接购买,直接購買,现在购买,現在購買,立刻购买,立刻購買,立即抢购,立即搶購,立即订购,立即訂購,立即下单,立即下單," +
    "我要購買,=购买,=購買",
  choose: "请选择,請選擇,选择尺码,選擇尺碼,选择尺寸,選擇尺寸,选择颜色,選擇顏色,选择规格,選擇規格,选择选项,選擇選項",
  inStock:
    "=有货,=有貨,现货,現貨,现在有货,現在有貨,目前有货,有库存,有庫存,有存货,有存貨,库存充足,庫存充足,尚有庫存," +
    "库存紧张,庫存緊張,库存有限,庫存有限,少量存貨,仅剩#,僅剩#,库存#件,庫存#件,#件在庫,即将售罄,即將售完,=供貨中",
  soldOut:
    "售罄,售完,售空,卖光,賣光,卖完,賣完,已抢光,已搶光,銷售一空,缺货,缺貨,无货,無貨,没货,沒貨,断货,斷貨,无库存," +
    "無庫存,没有库存,沒有庫存,库存不足,庫存不足,库存0件,庫存0件,无现货,無現貨,没有现货,沒有現貨,沒有存貨,無存貨," +
    "已下架,已下柜,无法购买,無法購買,不可购买,無法供貨,暂不销售,=不可用,=已售出,=完售",
  notYet:
    "即将上市,即將上市,即将开售,即將開賣,即将推出,即將推出,即将到货,即將到貨,尚未開賣,尚未开售,敬请期待,敬請期待," +
    "补货中,補貨中,到货通知,到貨通知,貨到通知,有货时通知,有貨時通知,通知我",
  preOrder: "预售,預售,预购,預購,预订,預訂,预约购买,預約購買",
  backOrder: "延期交货,延期交貨,可缺货订购,缺貨預訂,接单生产,接單生產,接單訂製,按需定制,调货中,調貨中",
  discontinued: "停产,停產,已停售,停止销售,停止販售,已绝版,已絕版",
  pickUp: "自提,自取,取货,取貨,门店,門市,分店,实体店,實體店,该地区,該地區,所在地区,所在地區",
  condition:
    "如果,如遇,若遇,如有,若有,一旦,售完为止,售完為止,售完即止,缺货时,缺貨時,仅显示,僅顯示,仅看,隐藏,隱藏,筛选,篩選," +
    "部分商品",
  not: "没有,沒有,暂无,暫無,不再,尚未,并非,並非",

  price: "价格,價格,售价,售價,价钱,價錢,销售价,銷售價,本店价,商城价,網路價,網購價,金额,金額,只要,仅需,僅需,現金價",
  current:
    "现价,現價,现售,現售,特价,特價,促销价,促銷價,优惠价,優惠價,折扣价,折扣價,折后价,折後價,活动价,活動價,秒杀价," +
    "抢购价,限时价,限時價,特惠价,特惠價,当前价格,目前價格,特殊价格,特殊價格,到手价",
  former:
    "原价,原價,原始价格,原始價格,原售價,市场价,市場價,市價,市售價,建议零售价,建議零售價,建議售價,吊牌价,吊牌價," +
    "划线价,专柜价,專櫃價,参考价,參考價,指导价,牌價",
  regular:
    "定价,定價,常规价格,常規價格,正常价格,正常價格,正价,正價,日常价,一般價格,一般售價,零售价,零售價,非会员价," +
    "非會員價",
  lowestBefore: "#天最低价,#天最低價,#天内最低,#天內最低,历史最低,歷史最低",
  from: "元起,起售价,起售價,起价,起價,低至,起拍价,起標價,=起",
  saving: "节省,節省,立省,现省,現省,立减,立減,直降,現折,已优惠,折扣,=省",
  unitPrice: "单价,單價,单位价格,單位價格",
  per: "=每",
  each: "每件,每个,每個,单件,單件,=件,=个,=個",
  instalment: "分期,免息,每期,#期,0利率,零利率,月供,首付,頭期款",
  member:
    "会员价,會員價,会员专享,會員專享,會員獨享,粉丝价,券后,券後,新人价,首单,首購,学生价,學生價,app专享,卡友價," +
    "订阅价,訂閱價,以旧换新,舊換新",
  bulk: "批发,批發,#件以上,满#件,滿#件,任選#件,第#件,起批,团购价,團購價,组合价,組合價,套装价",
  used: "二手,翻新,整新品,福利品,拆封品,展示品,官翻",
  delivery: "运费,運費,邮费,郵費,快递费,配送费,配送費,包邮,免運,送貨費,宅配",
  extra:
    "押金,定金,訂金,积分,積分,點數,紅利,回饋,返现,优惠券,優惠券,折價券,購物金,礼品卡,手续费,手續費,服务费,服務費," +
    "安装费,安裝費,延保,延長保固,加購價,小计,小計,合计,合計,总计,總計,满#,滿#",
  withTax: "含税,含稅,含税价,含稅價,含增值税,含增值稅,含營業稅,包税,連稅,税后,稅後,已包含税费,已包含稅",
  withoutTax:
    "不含税,不含稅,不含税价,不含稅價,未税,未稅,未稅價,未含税,未含稅,税前,稅前,不含增值税,不含營業稅,除税价,稅外加",
  perDay: "每天,每日,每晚,日租,=天,=日,=晚",
  perWeek: "每周,每週,每星期,=周,=週",
  perMonth: "每月,每个月,每個月,月费,月費,月租,包月,月付,=月",
  perYear: "每年,年费,年費,包年,年付,年繳,=年",

  signIn: "登录,登入,登錄,请登陆",
  signOut: "退出登录,退出登錄,登出,=退出,=注销",
  noResults:
    "没有找到相关,沒有找到相關,找不到符合,找不到任何,没有结果,沒有結果,无搜索结果,查無結果,查無商品,暂无商品," +
    "暫無商品",
  notFound: "页面不存在,頁面不存在,找不到页面,找不到頁面,找不到網頁,页面未找到,未找到页面,商品不存在,查無此商品",
  related:
    "相似结果,相关结果,相似結果," +
    "相关商品,相關商品,相关产品,相關產品,猜你喜欢,猜你喜歡,可能也喜歡,可能还喜欢,为你推荐,為你推薦,推荐商品," +
    "推薦商品,相似商品,最近浏览,最近瀏覽,看了又看,也買了",
  otherPage:
    "=购物车,=購物車,=我的购物车,=您的購物車,=结算,=結帳,=我的账户,=我的帳戶,=會員中心,=首页,=首頁,=搜索,=搜尋," +
    "搜索结果,搜尋結果",
  botCheck:
    "人机验证,人機驗證,安全验证,安全驗證,不是机器人,不是機器人,您是真人,拖动滑块,异常流量,異常流量,访问被拒绝," +
    "拒絕存取",
  waitingRoom: "排队中,排隊中,正在排队,正在排隊,等候室,预计等待时间,預計等候時間",
  loading: "=加载中,=載入中,=正在加载,=讀取中,=请稍候,=請稍候,启用javascript,啟用javascript",
  age: "分钟前,分鐘前,小时前,小時前,#天前,#周前,#週前,个月前,個月前,=刚刚,=剛剛,=今天,=昨天",
  views: "#次浏览,#次瀏覽,#人浏览,#人瀏覽,浏览量,瀏覽次數,人正在看,#人想要",
  code: "商品编号,商品編號,商品编码,产品编号,產品編號,货号,貨號,品號,料號",
  brand: "品牌,制造商,製造商,厂商,廠牌",
};

export const ja: WordTable = {
  buy:
    "カートに入れる,カートへ入れる,カートにいれる,カートに追加,カートへ追加,かごに入れる,カゴに入れる,カゴへ入れる," +
    "かごへ入れる,かごに追加,カゴに追加,バッグに追加,バッグに入れる,バスケットに入れる,バスケットに追加,今すぐ購入," +
    "今すぐ買う,購入する,購入手続きへ,注文する,入札する,=購入",
  choose: "選択してください,選択して下さい,お選びください,サイズを選択,カラーを選択,色を選択,オプションを選択",
  inStock:
    "在庫あり,在庫有り,在庫有,在庫があります,在庫ございます,残りわずか,残り僅か,在庫わずか,在庫僅少,在庫少,残り#点," +
    "残り#個,あと#点,#個の在庫,即納,即日発送,当日出荷,=販売中",
  soldOut:
    "売り切れ,売切れ,売切,完売,品切れ,品切,在庫切れ,在庫なし,在庫無し,在庫がありません,在庫はありません," +
    "在庫がございません,欠品,売約済,購入できません,ご購入いただけません,注文できません,お取り扱いできません," +
    "お取り扱いしておりません,販売しておりません,販売期間外,受付終了,=利用できません,=利用不可," +
    "=ご利用いただけません",
  notYet:
    "入荷待ち,入荷予定,入荷未定,近日入荷,近日発売,近日公開,発売前,販売開始前,まもなく発売,再入荷通知," +
    "再入荷お知らせ,入荷お知らせ,再入荷のお知らせ,再入荷リクエスト,再入荷をお知らせ,入荷連絡,入荷通知",
  preOrder: "予約受付中,予約注文,予約販売,予約商品,予約する,予約購入,先行予約,=予約",
  backOrder: "取り寄せ,取寄せ,お取寄,受注生産,入荷次第,バックオーダー,メーカー取寄",
  discontinued: "販売終了,販売を終了,生産終了,生産完了,製造終了,取扱終了,取り扱い終了,廃番,廃盤,終売,絶版",
  pickUp: "店舗,店頭,受け取り,受取,取り置き,お住まいの地域,ラッピング",
  condition: "場合,の際,次第終了,ことがあ,可能性,を除く,を含む,のみ表示,非表示,絞り込,一部",
  not: "ありません,ございません,ではない,できません",

  price: "価格,値段,販売価格,金額,料金,売価,通販価格,ネット価格,web価格,当店価格,現金価格",
  current:
    "セール価格,特価,特別価格,割引価格,値下げ価格,キャンペーン価格,現在の価格,現在価格,限定価格,タイムセール," +
    "割引後,値引き後,即決価格,=セール",
  former:
    "定価,希望小売価格,参考価格,元の価格,元値,旧価格,過去価格,値下げ前,割引前,値引き前,以前の価格,メーカー価格,上代",
  regular: "通常価格,通常販売価格,当店通常価格,標準価格,一般価格,通常料金,非会員価格,=通常",
  lowestBefore: "過去#日間の最,#日間の最低価格,#日間の最安",
  from: "円から,円より,最低価格,開始価格,=から",
  saving: "割引,値引,円引,円お得,円おトク,# オフ,円オフ,節約",
  unitPrice: "単価,単位価格",
  per: "あたり,当たり,につき",
  each: "1個あたり,1点あたり,1枚あたり,1本あたり,=個,=点,=枚",
  instalment: "分割,#回払い,月々,ローン,無金利,頭金,リボ払い,あと払い",
  member:
    "会員価格,会員限定,会員様,会員特価,メンバー価格,定期購入,定期便,定期価格,初回限定,初回価格,クーポン利用," +
    "クーポン適用,アプリ限定,学割,下取り",
  bulk: "まとめ買い,#個以上,#点以上,ケース価格,セット価格,卸価格,大口",
  used: "中古,整備済,再生品,開封品,展示品,リユース品,訳あり",
  delivery: "送料,配送料,配送費,運賃,配達料",
  extra:
    "ポイント,還元,手数料,クーポン,延長保証,保証料,設置料,工事費,リサイクル料,敷金,礼金,管理費,小計,合計,円以上," +
    "実質,キャッシュバック",
  withTax: "税込,税込み,税込価格,消費税込,内税,税を含む,税含む,総額表示",
  withoutTax: "税抜,税抜き,税抜価格,税別,税別価格,外税,本体価格,消費税別,税を除く,=税",
  perDay: "日額,1日あたり,1泊あたり,=日,=泊",
  perWeek: "週額,毎週,1週間あたり,=週",
  perMonth: "月額,毎月,1ヶ月あたり,1か月あたり,月あたり,=月",
  perYear: "年額,年会費,毎年,1年あたり,=年",

  signIn: "ログイン,サインイン",
  signOut: "ログアウト,サインアウト",
  noResults:
    "該当する商品がありません,該当する商品はありません,該当する商品が見つかりません,一致する商品," +
    "検索結果はありません,結果が見つかりません",
  notFound: "ページが見つかりません,ページは見つかりません,ページは存在しません,商品が見つかりません,お探しのページ",
  related:
    "一部のキーワード,類似の検索結果," +
    "関連商品,おすすめ商品,オススメ商品,あなたへのおすすめ,こちらもおすすめ,類似商品,似ている商品," +
    "この商品を買った人,この商品を見た人,一緒に購入,最近見た,最近チェックした,閲覧履歴",
  otherPage: "=カート,=ショッピングカート,=買い物かご,=お気に入り,=マイページ,=ホーム,=検索,=エラー,検索結果",
  botCheck:
    "ロボットではありません,ロボットではない,人間であることを確認,ブラウザを確認,セキュリティチェック," +
    "アクセスが拒否,表示されている文字を入力",
  waitingRoom: "待合室,待機室,順番にご案内,順番待ち,待ち時間の目安,予想待ち時間",
  loading: "=読み込み中,=読込中,=ロード中,=お待ちください,=しばらくお待ちください,javascriptを有効,javascriptが無効",
  age: "#分前,#時間前,#日前,#週間前,ヶ月前,か月前,たった今,=今日,=昨日",
  views: "閲覧数,#回閲覧,#回視聴,人が見ています,人が閲覧,人が検討中",
  code: "商品番号,商品コード,品番,型番,製品番号,管理番号,注文コード",
  brand: "ブランド,メーカー,製造元",
};

export const ko: WordTable = {
  buy:
    "장바구니 담기,장바구니담기,장바구니에 담기,장바구니에 추가,장바구니 추가,장바구니 넣기,카트에 추가," +
    "카트에 담기,카트 담기,쇼핑백 담기,쇼핑백에 담기,쇼핑백에 추가,구매하기,바로구매,바로 구매,즉시구매,즉시 구매," +
    "지금 구매,주문하기,입찰하기,=구매,=담기",
  choose: "옵션 선택,옵션선택,옵션을 선택,사이즈 선택,사이즈를 선택,색상 선택,선택해 주세요,선택해주세요,선택하세요",
  inStock:
    "재고 있음,재고있음,재고 보유,재고가 있습니다,구매 가능,구매가능,주문 가능,주문가능,#개 남음,#개 남았," +
    "품절 임박,품절임박,매진 임박,매진임박,재고 소량,당일 발송,오늘 출발,오늘출발,=판매중,=판매 중",
  soldOut:
    "품절,일시품절,매진,재고 없음,재고없음,재고가 없,재고 소진,재고소진,재고가 소진,구매 불가,구매불가,주문 불가," +
    "구매할 수 없,구매가 불가,판매 완료,판매완료,판매 중지,판매중지,거래완료,솔드아웃,=사용할 수 없음,=이용 불가",
  notYet:
    "입고 예정,입고예정,출시 예정,출시예정,판매 예정,판매예정,오픈 예정,곧 출시,재입고 알림,재입고알림,입고 알림," +
    "입고알림,입고 대기,상품 준비중",
  preOrder: "예약 판매,예약판매,예약 구매,예약구매,예약 주문,예약주문,사전 예약,사전예약,사전 주문,선주문,프리오더",
  backOrder: "주문 제작,주문제작,입고 후 발송,입고 후 순차,백오더,이월 주문",
  discontinued: "단종,판매 종료,판매종료,판매가 종료,생산 중단,생산중단,절판",
  pickUp: "매장,픽업,방문 수령,방문수령,지점,오프라인,해당 지역",
  condition: "경우,품절 시,품절시,소진 시,소진시,될 수 있,제외,품절 포함,숨기기,필터,일부",
  not: "없음,없습니다,않습니다,불가,아닙니다",

  price: "가격,판매가,판매 가격,판매가격,상품 금액,상품금액,금액,현금가",
  current:
    "할인가,할인 가격,할인가격,할인판매가,할인 판매가,할인적용가,세일가,세일 가격,특가,특별가,특별 가격,행사가," +
    "현재 가격,현재가,최종가,최종 가격",
  former:
    "소비자가,소비자 가격,권장소비자가,시중가,원래 가격,이전 가격,기존가,기존 가격,할인 전,할인전,출고가,최초가," +
    "최초판매가",
  regular: "정가,정상가,정상 가격,일반가,일반 가격,정규 가격,비회원가",
  lowestBefore: "#일 최저가,#일간 최저,최근 #일,역대 최저가",
  from: "원부터,시작가,최저가,=부터",
  saving: "할인,절약,할인율,할인 금액,할인금액",
  unitPrice: "단가,단위 가격,단위가격,단위당 가격",
  per: "g당,kg당,ml당,리터당,=당",
  each: "개당,장당,=개",
  instalment: "할부,무이자,월 납입,월납입,분할 결제,분할납부",
  member:
    "회원가,회원 가격,회원 전용,회원전용,멤버십,쿠폰 적용,쿠폰적용가,쿠폰가,카드 할인,카드할인,카드 혜택가," +
    "최대혜택가,최대 혜택가,첫 구매,첫구매,정기배송,앱 전용",
  bulk: "#개 이상,대량 구매,대량구매,도매,묶음,복수구매",
  used: "중고,리퍼,전시 상품,전시상품,반품 상품,개봉 상품",
  delivery: "배송비,배송료,택배비,운송비,무료배송,무료 배송,배달비",
  extra: "적립,포인트,마일리지,캐시백,쿠폰,보증금,수수료,설치비,상품권,합계,총 상품,총 금액,원 이상",
  withTax: "부가세 포함,부가세포함,부가가치세 포함,vat 포함,vat포함,세금 포함,세금포함,세금이 포함",
  withoutTax:
    "부가세 별도,부가세별도,부가가치세 별도,vat 별도,vat별도,부가세 미포함,vat 미포함,부가세 제외,세금 별도," +
    "세금 제외,세전,공급가",
  perDay: "하루에,1일당,1박당,매일,=일,=박",
  perWeek: "매주,주당,=주",
  perMonth: "매월,매달,월정액,월 요금,월 구독,월 렌탈,월세,=월",
  perYear: "매년,연간,연회비,=년,=연",

  signIn: "로그인",
  signOut: "로그아웃",
  noResults: "검색 결과가 없,검색결과가 없,검색된 상품이 없,등록된 상품이 없,결과 없음",
  notFound: "페이지를 찾을 수 없,상품을 찾을 수 없,존재하지 않는,존재하지 않습니다",
  related:
    "유사한 검색결과," +
    "관련 상품,관련상품,추천 상품,추천상품,연관 상품,비슷한 상품,함께 구매,함께 본,최근 본 상품,이런 상품은",
  otherPage: "=장바구니,=카트,=주문서,=위시리스트,=마이페이지,=홈,=검색,=오류,검색 결과,검색결과",
  botCheck: "로봇이 아닙니다,사람인지 확인,보안 확인,자동입력 방지,비정상적인 접근,접근이 차단",
  waitingRoom: "접속 대기,접속대기,대기열,대기 순서,대기순서,예상 대기",
  loading: "=로딩 중,=로딩중,=불러오는 중,=잠시만 기다려 주세요,자바스크립트를 활성화",
  age: "#분 전,#시간 전,#일 전,#주 전,개월 전,방금 전,=오늘,=어제",
  views: "조회수,조회 #,명이 보고,#회 조회",
  code: "상품코드,상품 코드,상품번호,상품 번호,제품 코드,품번,모델번호",
  brand: "브랜드,제조사,제조원",
};

export const th: WordTable = {
  buy:
    "เพิ่มลงตะกร้า,เพิ่มลงในตะกร้า,เพิ่มในตะกร้า,เพิ่มไปยังตะกร้า,เพิ่มเข้าตะกร้า,ใส่ตะกร้า,หยิบใส่ตะกร้า," +
    "หยิบลงตะกร้า,เพิ่มไปยังรถเข็น,เพิ่มลงรถเข็น,เพิ่มลงในรถเข็น,ใส่รถเข็น,เพิ่มลงในกระเป๋า,ซื้อเลย,ซื้อทันที," +
    "ซื้อตอนนี้,=ซื้อสินค้า,=สั่งซื้อสินค้า,=สั่งซื้อ,=ซื้อ",
  choose: "กรุณาเลือก,โปรดเลือก,เลือกขนาด,เลือกไซส์,เลือกไซซ์,เลือกสี,เลือกรูปแบบ,เลือกตัวเลือก",
  inStock:
    "=มีสินค้า,มีสินค้าอยู่,มีสินค้าในสต็อก,มีในสต็อก,มีในสต๊อก,มีสต็อก,มีสินค้าในคลัง,=ในสต็อก,พร้อมส่ง," +
    "พร้อมจัดส่ง,พร้อมจำหน่าย,=มีของ,เหลือเพียง # ชิ้น,เหลือ # ชิ้น,มีสินค้าทั้งหมด #,สินค้าใกล้หมด,ชิ้นสุดท้าย",
  soldOut:
    "สินค้าหมด,หมดสต็อก,หมดสต๊อก,หมดสต็อค,หมดชั่วคราว,หมดแล้ว,ขายหมด,ของหมด,=หมด,=ขายแล้ว,ไม่มีสินค้า," +
    "ไม่มีสินค้าในสต็อก,ไม่มีสินค้าในคลัง,ไม่มีในสต็อก,ไม่มีในสต๊อก,ไม่มีสต็อก,ไม่พร้อมจำหน่าย,ไม่พร้อมส่ง," +
    "ไม่มีจำหน่าย,=ไม่พร้อมใช้งาน,สินค้าขาด",
  notYet: "เร็วๆ นี้,เร็ว ๆ นี้,เร็วๆนี้,รอสินค้าเข้า,รอเติมสินค้า,แจ้งเตือนเมื่อมีสินค้า,แจ้งเตือนฉัน,แจ้งฉันเมื่อ," + "ยังไม่วางจำหน่าย",
  preOrder: "พรีออเดอร์,พรีออร์เดอร์,สั่งซื้อล่วงหน้า,สั่งจอง,จองล่วงหน้า,เปิดจอง",
  backOrder: "สั่งผลิต,ผลิตตามสั่ง,สินค้าสั่งพิเศษ,สั่งทำ",
  discontinued: "เลิกผลิต,เลิกจำหน่าย,ยกเลิกการผลิต,ยกเลิกการจำหน่าย",
  pickUp: "สาขา,รับที่ร้าน,หน้าร้าน,รับสินค้าเอง,พื้นที่ของคุณ",
  condition: "หาก,ถ้า,เมื่อ,กรณี,จนกว่า,ซ่อน,แสดงเฉพาะ,ตัวกรอง",
  not: "ไม่มี,ไม่พร้อม,ไม่ได้,ยังไม่",

  price: "ราคา,ราคาขาย,ราคาสินค้า,ราคาออนไลน์,ราคาเงินสด,เพียง",
  current:
    "ราคาพิเศษ,ราคาโปรโมชั่น,ราคาโปรโมชัน,ราคาโปร,ราคาลด,ราคาหลังลด,ราคาส่วนลด,ราคาปัจจุบัน,ราคาใหม่,ลดเหลือ," +
    "พิเศษเพียง,เหลือเพียง,ลดราคา",
  former: "ราคาเดิม,ราคาเต็ม,ราคาก่อนลด,ราคาป้าย,ราคาปก,ราคาตั้ง,ราคาแนะนำ,ราคาเก่า,จากราคา,จากปกติ,จากเดิม",
  regular: "ราคาปกติ,ราคาทั่วไป,ราคามาตรฐาน,=ปกติ",
  lowestBefore: "ราคาต่ำสุดใน,ต่ำสุดในรอบ,# วันที่ผ่านมา",
  from: "เริ่มต้น,ราคาเริ่มต้น,เริ่มที่,ตั้งแต่",
  saving: "ประหยัด,ส่วนลด,ลดไป,ลดทันที,=ลด",
  unitPrice: "ราคาต่อหน่วย,หน่วยละ,กิโลกรัมละ,กิโลละ,ลิตรละ",
  per: "=ต่อ",
  each: "ชิ้นละ,ต่อชิ้น,อันละ,=ชิ้น",
  instalment: "ผ่อน,ผ่อนชำระ,งวดละ,# งวด,ดอกเบี้ย,เงินดาวน์,นาน # เดือน",
  member: "ราคาสมาชิก,สำหรับสมาชิก,เฉพาะสมาชิก,ใช้โค้ด,ใส่โค้ด,หลังใช้คูปอง,ลูกค้าใหม่,เฉพาะในแอป,ราคานักศึกษา",
  bulk: "ราคาส่ง,ขายส่ง,# ชิ้นขึ้นไป,ยกลัง,ซื้อ # ชิ้น",
  used: "มือสอง,มือ 2,สินค้าตัวโชว์,เครื่องโชว์,สินค้ามีตำหนิ",
  delivery: "ค่าส่ง,ค่าจัดส่ง,ค่าขนส่ง,ส่งฟรี,การจัดส่ง",
  extra: "มัดจำ,ค่าธรรมเนียม,ค่าติดตั้ง,ประกัน,คะแนน,พอยท์,เงินคืน,คูปอง,บัตรกำนัล,ยอดรวม,ซื้อครบ,ช้อปครบ,ขั้นต่ำ",
  withTax: "รวมภาษี,รวมภาษีแล้ว,รวมภาษีมูลค่าเพิ่ม,รวม vat,รวมvat,รวมแวท",
  withoutTax: "ไม่รวมภาษี,ยังไม่รวมภาษี,ไม่รวมภาษีมูลค่าเพิ่ม,ไม่รวม vat,ไม่รวมvat,ไม่รวมแวท,ก่อนภาษี,ก่อน vat",
  perDay: "ต่อวัน,วันละ,ต่อคืน,คืนละ,=วัน,=คืน",
  perWeek: "ต่อสัปดาห์,สัปดาห์ละ,รายสัปดาห์,=สัปดาห์",
  perMonth: "ต่อเดือน,เดือนละ,รายเดือน,=เดือน",
  perYear: "ต่อปี,ปีละ,รายปี,=ปี",

  signIn: "เข้าสู่ระบบ,ลงชื่อเข้าใช้,ล็อกอิน",
  signOut: "ออกจากระบบ,ลงชื่อออก",
  noResults: "ไม่พบผลลัพธ์,ไม่พบผลการค้นหา,ไม่พบสินค้า,ไม่มีผลลัพธ์",
  notFound: "ไม่พบหน้า,ไม่มีหน้านี้,ไม่พบเพจ",
  related: "สินค้าที่เกี่ยวข้อง,สินค้าที่คล้าย,สินค้าใกล้เคียง,สินค้าแนะนำ,คุณอาจชอบ,คุณอาจจะชอบ,คุณอาจสนใจ,ดูล่าสุด," + "สินค้าขายดี",
  otherPage: "=ตะกร้าสินค้า,=ตะกร้า,=รถเข็น,=ชำระเงิน,=บัญชีของฉัน,=หน้าแรก,=ค้นหา,ผลการค้นหา",
  botCheck: "ไม่ใช่หุ่นยนต์,ไม่ใช่โปรแกรมอัตโนมัติ,ว่าคุณเป็นมนุษย์,การเข้าถึงถูกปฏิเสธ",
  waitingRoom: "คุณอยู่ในคิว,ลำดับคิว,ห้องรอคิว,เวลารอโดยประมาณ",
  loading: "=กำลังโหลด,=กรุณารอสักครู่,=โปรดรอสักครู่,เปิดใช้งาน javascript",
  age: "นาทีที่แล้ว,ชั่วโมงที่แล้ว,วันที่แล้ว,เดือนที่แล้ว,=วันนี้,=เมื่อวาน",
  views: "เข้าชม #,ยอดเข้าชม,ยอดวิว,คนกำลังดู",
  code: "รหัสสินค้า,รหัสผลิตภัณฑ์,หมายเลขสินค้า",
  brand: "แบรนด์,ยี่ห้อ,ผู้ผลิต",
};

export const vi: WordTable = {
  buy:
    "thêm vào giỏ,thêm vào giỏ hàng,thêm giỏ hàng,cho vào giỏ,bỏ vào giỏ,thêm vào túi,mua ngay,chọn mua,đặt mua," +
    "đặt hàng ngay,mua nhanh,=mua hàng,=đặt hàng,=mua",
  choose:
    "chọn kích thước,chọn kích cỡ,chọn size,chọn màu,chọn phiên bản,vui lòng chọn,chọn một tùy chọn," +
    "lựa chọn các tùy chọn",
  inStock:
    "còn hàng,=có hàng,sẵn hàng,có sẵn hàng,hàng có sẵn,=có sẵn,còn trong kho,có trong kho,=trong kho," +
    "# sản phẩm có sẵn,chỉ còn # sản phẩm,còn # sản phẩm,sắp hết hàng,sẵn sàng giao",
  soldOut:
    "hết hàng,tạm hết,tạm hết hàng,đã hết hàng,cháy hàng,bán hết,đã bán hết,không còn hàng,không có hàng," +
    "không có sẵn,không sẵn có,không còn trong kho,không có trong kho,không khả dụng,tạm ngưng bán,=đã bán",
  notYet:
    "sắp về,hàng sắp về,sắp có hàng,sắp ra mắt,sắp mở bán,hàng đang về,chưa có hàng,báo khi có hàng," +
    "thông báo khi có hàng,thông báo cho tôi,đăng ký nhận thông tin",
  preOrder: "đặt trước,đặt hàng trước,đặt mua trước,đặt cọc ngay",
  backOrder: "hàng order,hàng đặt,theo đơn đặt hàng,đặt theo yêu cầu",
  discontinued: "ngừng kinh doanh,ngưng kinh doanh,ngừng sản xuất,ngưng sản xuất,ngừng bán",
  pickUp: "cửa hàng,chi nhánh,siêu thị,nhận tại,khu vực",
  condition: "nếu,khi,trường hợp,cho đến,chỉ hiển thị,bộ lọc,một số",
  not: "không,chưa,không còn,sắp",

  price: "giá,giá bán,giá sản phẩm,giá online,giá tiền,mức giá,giá tiền mặt,=chỉ",
  current:
    "giá khuyến mãi,giá khuyến mại,giá km,giá ưu đãi,giá đặc biệt,giá hiện tại,giá hiện tại là,giá mới,giá sốc," +
    "giá sau giảm,giá đã giảm,giá giảm,giá sale,giảm còn,chỉ còn",
  former:
    "giá gốc,giá gốc là,giá cũ,giá niêm yết,giá thị trường,giá bìa,giá hãng,giá đề xuất,giá bán lẻ đề xuất," +
    "giá trước đây,giá ban đầu",
  regular: "giá thường,giá thông thường,giá bình thường,giá bán lẻ",
  lowestBefore: "giá thấp nhất trong,# ngày qua,thấp nhất # ngày",
  from: "chỉ từ,giá từ,giá chỉ từ,giá khởi điểm,=từ",
  saving: "tiết kiệm,giảm,giảm giá,giảm ngay,chiết khấu",
  unitPrice: "đơn giá,giá đơn vị,giá theo đơn vị",
  per: "mỗi",
  each: "mỗi cái,mỗi chiếc,mỗi sản phẩm,=cái,=chiếc",
  instalment: "trả góp,trả trước,trả sau,trả chậm,góp mỗi tháng,lãi suất,kỳ hạn",
  member: "thành viên,giá thành viên,hội viên,nhập mã,sau voucher,học sinh sinh viên,thu cũ,giá lên đời,đơn đầu tiên",
  bulk: "giá sỉ,bán sỉ,bán buôn,mua từ #,mua #,mua kèm",
  used: "đã qua sử dụng,hàng cũ,máy cũ,tân trang,hàng trưng bày,đã kích hoạt",
  delivery: "vận chuyển,giao hàng,phí ship,phí vận chuyển,phí giao hàng",
  extra:
    "đặt cọc,tiền cọc,phụ phí,bảo hành,bảo hiểm,lắp đặt,tích điểm,điểm thưởng,hoàn tiền,trị giá,phiếu mua hàng," +
    "tạm tính,tổng cộng,tổng tiền,đơn hàng từ,đơn từ",
  withTax:
    "đã bao gồm vat,đã gồm vat,bao gồm vat,đã có vat,có vat,đã bao gồm thuế,bao gồm thuế,đã gồm thuế,đã có thuế," +
    "sau thuế",
  withoutTax:
    "chưa bao gồm vat,chưa gồm vat,chưa có vat,chưa vat,không bao gồm vat,chưa bao gồm thuế,không bao gồm thuế," +
    "chưa gồm thuế,chưa có thuế,chưa thuế,trước thuế",
  perDay: "mỗi ngày,một ngày,mỗi đêm,=ngày,=đêm",
  perWeek: "mỗi tuần,hàng tuần,=tuần",
  perMonth: "mỗi tháng,hàng tháng,một tháng,=tháng",
  perYear: "mỗi năm,hàng năm,một năm,=năm",

  signIn: "đăng nhập",
  signOut: "đăng xuất",
  noResults: "không có kết quả,không tìm thấy kết quả,không tìm thấy sản phẩm nào,không có sản phẩm nào",
  notFound: "không tìm thấy trang,không tồn tại,trang không được tìm thấy",
  related:
    "sản phẩm liên quan,sản phẩm tương tự,sản phẩm cùng loại,có thể bạn thích,có thể bạn cũng thích," +
    "có thể bạn quan tâm,sản phẩm đã xem,thường được mua cùng",
  otherPage: "=giỏ hàng,=giỏ hàng của bạn,=thanh toán,=tài khoản,=trang chủ,=tìm kiếm,kết quả tìm kiếm",
  botCheck: "không phải là người máy,không phải robot,bạn là con người,kiểm tra trình duyệt,truy cập bị từ chối",
  waitingRoom: "phòng chờ,trong hàng đợi,đang xếp hàng,thời gian chờ dự kiến",
  loading: "=đang tải,=vui lòng đợi,=vui lòng chờ,bật javascript",
  age: "phút trước,giờ trước,ngày trước,tuần trước,tháng trước,vừa xong,=hôm nay,=hôm qua",
  views: "# lượt xem,lượt xem #,# người đang xem",
  code: "mã sản phẩm,mã sp,mã hàng,mã số",
  brand: "thương hiệu,nhãn hiệu,nhà sản xuất,hãng sản xuất",
};

export const id: WordTable = {
  buy:
    "tambah ke keranjang,tambahkan ke keranjang,masukkan keranjang,masukkan ke keranjang,masukan keranjang," +
    "masukan ke keranjang,tambah keranjang,tambah ke troli,tambahkan ke troli,tambah ke tas,tambahkan ke tas," +
    "masukkan ke tas,beli sekarang,beli langsung,pesan sekarang,=beli",
  choose: "pilih ukuran,pilih warna,pilih varian,pilih variasi,pilih opsi,silakan pilih",
  inStock:
    "=tersedia,stok tersedia,stok ada,ada stok,dalam stok,stok ready,ready stock,ready stok,siap kirim," +
    "masih tersedia,stok terbatas,stok menipis,stok hampir habis,tersisa #,sisa #,stok #",
  soldOut:
    "=habis,stok habis,habis terjual,terjual habis,sudah habis,sedang habis,produk habis,barang habis," +
    "persediaan habis,kehabisan stok,stok kosong,=kosong,stok 0,tidak tersedia,tidak lagi tersedia,tidak ada stok," +
    "stok tidak tersedia,=terjual,sudah terjual",
  notYet:
    "segera hadir,segera tersedia,akan datang,belum tersedia,ingatkan saya,beri tahu saya,beritahu saya," +
    "kabari saya,daftar tunggu",
  preOrder: "prapesan,pra pesan,pra pemesanan,pesan di muka,pesan lebih awal",
  backOrder: "inden,indent,dibuat sesuai pesanan,berdasarkan pesanan",
  discontinued: "tidak diproduksi lagi,tidak dijual lagi,diskontinu,produksi dihentikan",
  pickUp: "ambil di toko,ambil sendiri,pengambilan,di toko,gerai,cabang,wilayah anda,lokasi anda",
  condition: "jika,bila,apabila,kalau,ketika,selama,sembunyikan,hanya tampilkan,beberapa",
  not: "tidak,belum,bukan,tak,segera",

  price: "harga,harga kami,harga online,harga jual,harga tunai,seharga,hanya,cuma",
  current:
    "harga promo,harga diskon,harga spesial,harga khusus,harga obral,harga saat ini,harga saat ini adalah," +
    "harga sekarang,harga baru,harga akhir,harga setelah diskon,sekarang",
  former:
    "harga asli,harga aslinya,harga aslinya adalah,harga awal,harga lama,harga coret,harga sebelumnya," +
    "harga sebelum diskon,sebelumnya,semula,harga eceran tertinggi,harga pasaran",
  regular: "harga normal,harga reguler,harga biasa,harga standar",
  lowestBefore: "harga terendah dalam,# hari terakhir,terendah # hari",
  from: "mulai,mulai dari,harga mulai,=dari",
  saving: "hemat,anda hemat,diskon,potongan",
  unitPrice: "harga satuan,harga per unit,harga per kg",
  per: "per",
  each: "per buah,per pcs,=pcs,=buah",
  instalment: "cicilan,cicil,angsuran,kredit,bunga 0,uang muka,bayar nanti,tenor",
  member:
    "harga member,khusus member,harga anggota,pakai kode,dengan kode,dengan voucher,pakai kupon,pengguna baru," +
    "di aplikasi,tukar tambah",
  bulk: "grosir,harga grosir,beli #,min # pcs,harga paket",
  used: "bekas,seken,rekondisi,pernah dipakai",
  delivery: "ongkir,ongkos kirim,biaya kirim,pengiriman,biaya pengiriman",
  extra:
    "poin,koin,garansi,asuransi,proteksi,biaya layanan,biaya admin,pemasangan,uang jaminan,senilai,min belanja," +
    "minimal belanja,total harga",
  withTax:
    "termasuk ppn,sudah termasuk ppn,termasuk pajak,sudah termasuk pajak,dengan ppn,sudah ppn,inc ppn,setelah pajak",
  withoutTax:
    "belum termasuk ppn,tidak termasuk ppn,belum termasuk pajak,tidak termasuk pajak,sebelum pajak,sebelum ppn," +
    "tanpa ppn,tanpa pajak,belum ppn,exc ppn",
  perDay: "per hari,sehari,harian,per malam,=hari,=malam",
  perWeek: "per minggu,seminggu,mingguan,=minggu",
  perMonth: "per bulan,perbulan,sebulan,bulanan,=bulan,=bln",
  perYear: "per tahun,pertahun,setahun,tahunan,=tahun,=thn",

  signIn: "=masuk,masuk akun,masuk ke akun,silakan masuk",
  signOut: "=keluar,keluar akun,keluar dari akun",
  noResults: "tidak ada hasil,tidak ada produk,hasil tidak ditemukan,tidak menemukan hasil",
  notFound: "tidak ditemukan,tidak dapat ditemukan,halaman tidak ada",
  related:
    "produk terkait,produk serupa,produk sejenis,mungkin juga suka,mungkin anda suka,kamu mungkin suka," +
    "rekomendasi untuk*,terakhir dilihat,lainnya di toko ini",
  otherPage:
    "=keranjang,=keranjang belanja,=keranjang anda,=troli,=pembayaran,=akun saya,=beranda,=cari,hasil pencarian",
  botCheck: "saya bukan robot,anda adalah manusia,anda bukan robot,memeriksa browser,akses ditolak",
  waitingRoom: "ruang tunggu,dalam antrean,dalam antrian,perkiraan waktu tunggu",
  loading: "=memuat,=sedang memuat,=mohon tunggu,=harap tunggu,aktifkan javascript",
  age: "yang lalu,menit lalu,jam lalu,hari lalu,baru saja,=hari ini,=kemarin",
  views: "dilihat #,# kali dilihat,# x dilihat,# orang melihat",
  code: "kode produk,kode barang,nomor produk,nomor artikel",
  brand: "merek,merk,produsen",
};

export const ms: WordTable = {
  buy:
    "tambah ke troli,tambah ke dalam troli,tambahkan ke troli,tambah pada troli,masukkan ke troli," +
    "masukkan ke dalam troli,masuk troli,tambah ke bakul,tambah ke dalam bakul,tambah ke beg,tambah ke kart," +
    "beli sekarang,belinya sekarang,pesan sekarang,=beli",
  choose: "pilih saiz,pilih warna,pilih variasi,pilih pilihan,sila pilih",
  inStock:
    "ada stok,stok ada,dalam stok,stok tersedia,stok sedia ada,=tersedia,sedia dihantar,masih ada,stok terhad," +
    "stok rendah,tinggal #,baki #",
  soldOut:
    "habis dijual,habis terjual,habis stok,stok habis,kehabisan stok,tiada stok,tiada dalam stok,stok tiada," +
    "tidak tersedia,tidak lagi tersedia,tidak ada stok,sudah habis,telah dijual,=habis,=terjual",
  notYet: "akan datang,bakal tiba,akan tiba,belum tersedia,maklumkan saya,beritahu saya,senarai menunggu",
  preOrder: "pra tempah*,pratempah*,pra pesan*,prapesan*,tempahan awal",
  backOrder: "pesanan tertunggak,tempahan khas,dibuat mengikut tempahan",
  discontinued: "dihentikan,tidak lagi dikeluarkan,tidak lagi dijual",
  pickUp: "ambil sendiri,pengambilan,di kedai,cawangan,kawasan anda",
  condition: "jika,sekiranya,apabila,kalau,sehingga,selagi,sembunyikan,tapis",
  not: "tidak,tiada,belum,bukan,tak",

  price: "harga,harga kami,harga tunai,harga dalam talian,hanya,sahaja",
  current:
    "harga jualan,harga promosi,harga istimewa,harga khas,harga diskaun,harga tawaran,harga semasa," +
    "harga semasa ialah,harga baharu,harga baru,kini,sekarang",
  former:
    "harga asal,harga asal ialah,harga lama,harga sebelum*,dahulu,dulu,harga runcit disyorkan," +
    "harga runcit cadangan,harga pasaran",
  regular: "harga biasa,harga normal,harga tetap,harga runcit",
  lowestBefore: "harga terendah dalam,# hari terakhir,# hari lepas",
  from: "bermula dari,bermula,serendah,harga dari,=dari,=daripada",
  saving: "jimat,anda jimat,penjimatan,diskaun,potongan,rebat",
  unitPrice: "harga unit,harga seunit,sekilo,sekilogram,seliter",
  per: "per,setiap",
  each: "seunit,setiap satu,sekeping,sehelai,=unit",
  instalment: "ansuran,bayaran bulanan,tanpa faedah,bayar kemudian,pembiayaan",
  member: "harga ahli,untuk ahli,ahli sahaja,dengan kod,guna kod,dengan baucar,pengguna baharu",
  bulk: "borong,harga borong,pukal,beli #,# atau lebih",
  used: "terpakai,dibaik pulih,diperbaharui",
  delivery: "penghantaran,kos pos,caj pos,bayaran pos",
  extra:
    "cagaran,mata ganjaran,pulangan tunai,baucar,waranti,insurans,pemasangan,caj perkhidmatan,jumlah,subjumlah," +
    "bernilai",
  withTax: "termasuk cukai,termasuk sst,termasuk gst,cukai termasuk,cukai disertakan,dengan cukai,selepas cukai",
  withoutTax:
    "tidak termasuk cukai,belum termasuk cukai,tidak termasuk sst,tidak termasuk gst,sebelum cukai,tanpa cukai",
  perDay: "sehari,setiap hari,per hari,=hari,=malam",
  perWeek: "seminggu,setiap minggu,mingguan,=minggu",
  perMonth: "sebulan,setiap bulan,bulanan,=bulan",
  perYear: "setahun,setiap tahun,tahunan,=tahun",

  signIn: "log masuk,daftar masuk",
  signOut: "log keluar,daftar keluar",
  noResults: "tiada hasil,tiada keputusan,tiada produk,tiada padanan",
  notFound: "tidak ditemui,tidak dijumpai,tidak wujud",
  related:
    "produk berkaitan,produk serupa,anda mungkin juga suka,anda juga mungkin suka,disyorkan untuk anda,baru dilihat",
  otherPage: "=troli,=troli anda,=bakul,=senarai hajat,=akaun saya,=laman utama,=carian,hasil carian",
  botCheck: "saya bukan robot,anda adalah manusia,semakan keselamatan,akses dinafikan",
  waitingRoom: "bilik menunggu,dalam barisan,anggaran masa menunggu",
  loading: "=memuatkan,=sedang dimuatkan,=sila tunggu,dayakan javascript",
  age: "yang lalu,minit lalu,jam lalu,hari lalu,sebentar tadi,=hari ini,=semalam",
  views: "# tontonan,# paparan,dilihat # kali",
  code: "kod produk,kod item,nombor produk,no rujukan",
  brand: "jenama,pengeluar,pengilang",
};

export const fil: WordTable = {
  buy:
    "idagdag sa cart,ilagay sa cart,idagdag sa kart,idagdag sa basket,idagdag sa bag,i add sa cart,bumili na," +
    "bumili ngayon,bilhin na,bilhin ngayon,bilhin ito ngayon,mag order na,umorder na,=bumili,=bilhin",
  choose: "pumili ng sukat,pumili ng laki,pumili ng size,pumili ng kulay,pumili ng opsyon,pumili ng mga opsyon",
  inStock:
    "may stock,may stock pa,nasa stock,mayroong stock,available pa,=mayroon,=meron pa,=magagamit," +
    "# na lang ang natitira,kaunti na lang,limitado ang stock",
  soldOut:
    "ubos na,naubos na,=ubos,=naubos,walang stock,wala nang stock,wala ng stock,wala sa stock,nabenta na,=nabenta," +
    "hindi available,hindi na available,hindi magagamit,hindi mabibili",
  notYet: "malapit na,paparating na,parating na,abisuhan ako,ipaalam sa akin,hindi pa available",
  preOrder: "paunang order,mag pre order,i pre order,paunang pag order",
  backOrder: "naka backorder,ginagawa kapag inorder,espesyal na order",
  discontinued: "itinigil na,hindi na ginagawa,hindi na ibinebenta",
  pickUp: "sa tindahan,sangay,kunin sa,inyong lugar,iyong lugar",
  condition: "kung,kapag,hanggang,habang,sakaling,itago",
  not: "hindi,wala,walang",

  price: "presyo,halaga,aming presyo,sa halagang,lamang,lang",
  current:
    "ngayon,kasalukuyang presyo,presyo ngayon,presyo ng sale,presyong sale,presyo ng pagbebenta,espesyal na presyo," +
    "bagong presyo,may diskwentong presyo",
  former: "dati,dating presyo,orihinal na presyo,lumang presyo,nakaraang presyo,iminumungkahing presyo,sa halip na",
  regular: "regular na presyo,karaniwang presyo,normal na presyo",
  lowestBefore: "pinakamababang presyo sa,nakaraang # araw,huling # araw",
  from: "mula sa,simula sa,nagsisimula sa,=mula",
  saving: "makatipid,tipid,natipid,matitipid,diskwento,diskuwento,bawas",
  unitPrice: "presyo ng yunit,presyo ng unit,presyo bawat yunit",
  per: "bawat,kada",
  each: "bawat isa,kada isa,bawat piraso,kada piraso,=piraso",
  instalment: "hulugan,buwanang hulog,walang interes,paunang bayad",
  member: "miyembro,presyo ng miyembro,gamit ang code,gamit ang voucher",
  bulk: "pakyawan,maramihan,bumili ng #,# o higit pa",
  used: "gamit na,segunda mano,nagamit na",
  delivery: "pagpapadala,paghahatid,bayad sa pagpapadala",
  extra: "deposito,puntos,garantiya,singil,kabuuan,dagdag na bayad",
  withTax: "kasama ang buwis,kasama na ang buwis,kasama ang vat,kasama na ang vat,may vat",
  withoutTax:
    "hindi kasama ang buwis,hindi kasama ang vat,hindi pa kasama ang vat,walang vat,walang buwis,bago ang buwis",
  perDay: "bawat araw,kada araw,kada gabi,=araw",
  perWeek: "bawat linggo,kada linggo,lingguhan,=linggo",
  perMonth: "bawat buwan,kada buwan,buwanan,=buwan",
  perYear: "bawat taon,kada taon,taunan,=taon",

  signIn: "mag log in,mag login,mag sign in",
  signOut: "mag log out,mag logout,mag sign out",
  noResults: "walang resulta,walang nahanap,walang nakitang,walang produkto",
  notFound: "hindi nahanap,hindi mahanap,hindi natagpuan,hindi makita ang pahina",
  related: "kaugnay na produkto,katulad na produkto,maaari mo ring magustuhan,baka magustuhan mo,kamakailang tiningnan",
  otherPage: "=iyong cart,=ang iyong cart,=aking account,=maghanap,resulta ng paghahanap",
  botCheck: "hindi ako robot,ikaw ay tao,tao ka ba,tinanggihan ang access",
  waitingRoom: "nasa pila ka,nakapila ka,oras ng paghihintay",
  loading: "=naglo load,=nilo load,=mangyaring maghintay,paganahin ang javascript",
  age: "ang nakalipas,ang nakaraan,ngayon lang,=kahapon",
  views: "# panonood,# pagtingin,tiningnan nang # beses",
  code: "code ng produkto,numero ng produkto,numero ng item",
  brand: "tatak,tagagawa",
};
