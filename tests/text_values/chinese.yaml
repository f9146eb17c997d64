# Model-written and model-labelled, in the notation of english.yaml.
pools:
  person: 王芳|李明|陈晓东|刘洋|赵一鸣|欧阳静|周杰|吴美玲|黄子轩|林可|张三|何家乐|高飞|宋佳怡|许文强|方圆|田小雨|钱多多|程思远|白露|叶知秋|杨光|司马南|徐来福|朱丽叶|胡一天|小王|蒋欣然|沈梦|江海涛|袁和平|任我行|苏晴|金大为|潘越|余乐|阿依古丽·买合木提|老张|小李|王先生|扎西多吉|Lucy
  surname: 王|李|赵|黄|欧阳|周|林|何
  doctor: 王医生|李建华|张主任|陈敏|刘大夫|赵雪梅
  city: 成都|重庆|厦门|苏州|昆明|乌鲁木齐|呼和浩特|济南|福州|义乌|三亚|贵阳|洛阳|无锡|拉萨|香港|长春|张家界|秦皇岛|温州|东莞|大理|银川|徐州|佛山|海口|北京|上海|深圳|东京|九江|日照|包头|大同|长治|常州|中山|南通|开封|保定|安庆|连云港|马鞍山|齐齐哈尔|黄山|金华
  address: 人民路8号|中山北路120号3楼|锦绣花园5栋302|海淀区学院路30号|滨江区江南大道588号恒鑫大厦12层|东湖小区2号楼1单元501|解放西街19号|金桥公寓A座806|青山镇李家村二组|浦东新区张杨路1500弄7号|和平里七区16号楼|南山科技园B栋前台|建国门外大街1号|杭州市西湖区文三路90号|翠竹苑9幢204室|理工大学西区3号宿舍|槐树胡同23号|万达广场2号门|城南区向阳路66号|新华街45号院|碧水湾12栋|天河区体育东路118号1903|听涛花园11栋702|澜山小区8栋3单元1102|望湖路41号|观澜大厦C座9楼|梧桐巷16号|启明创业园2号楼|柳林镇杨家村五组|师范学院北区12号楼|枫丹公寓3幢1506|翡翠湾小区|世纪花园|东方大厦
  venue: 虹桥机场|火车站|人民广场|市第一医院|万象城|西湖|北京南站|会展中心|国贸大厦|迪士尼|奥体中心
  restaurant: 海底捞|外婆家|全聚德|小南国|绿茶餐厅|老王烧烤|鼎泰丰|蜀香园|一品轩|眉州东坡|好再来饭店
  film: 流浪地球|红楼梦|霸王别姬|长安三万里|三体|我不是药神|哪吒|千与千寻|大话西游|满江红
  company: 华为|星辰科技有限公司|中国银行|远大物流|第三中学|蓝海传媒|腾讯|顺达贸易公司
  cuisine: 川菜|火锅|日料|烧烤|粤菜|西餐|海鲜|东北菜|素食|韩国料理|饺子|湘菜|小龙虾
  dish: 鱼香肉丝|牛肉面|麻婆豆腐|黄焖鸡米饭|番茄炒蛋|酸菜鱼|珍珠奶茶|小笼包
  product: 洗衣机|蓝牙耳机|笔记本电脑|空调|电饭煲|路由器|手机|扫地机器人|运动鞋|冰箱|热水器
  department: 皮肤科|内科|儿科|口腔科|骨科|眼科|心血管内科|妇产科
  job: 教师|程序员|护士|司机|销售经理|会计|学生|厨师|公务员
  code: 88001234|A20931|6222020200112233|SF1029384756|7731|HT-2025-018
  phone: 13912345678|186 1234 5678|010-62345678|15011112222
  day: 明天|后天|下周五|3月8号|这周末|今天|15号|周三
  time: 下午三点|晚上七点|上午十点半|中午
  count: 两|三|2|四
  relative: 老婆|妈妈|朋友|同事|儿子|领导|爸
  praise: 便宜|好|安静|近|快|干净|实惠

answers:
  any: ["{x}", "{x}", "{x}", "{x}", "{x}。", "{x}吧", "是{x}", "嗯，{x}", "就{x}", "{x}，谢谢", "应该是{x}", "那就{x}吧", "{x}就行", "好的，{x}", "哦，是{x}啊", "{label}是{x}", "我的{label}是{x}", "{label}：{x}", "{label}{x}", "写{x}", "填{x}就可以", "不是{~same}，是{x}", "{x}，麻烦快点", "{x}，要多久？", "我想想，{x}", "那个，{x}哈", "{x}呀", "{x}，刚才说过了", "{label}写{x}吧", "{~same}，不对，{x}"]
  person: ["我叫{x}", "我是{x}", "叫{x}", "本人{x}", "我的名字叫{x}", "叫我{x}就好", "你好，我叫{x}，想咨询一下", "是我{~relative}，{x}", "我{~relative}叫{x}", "用我{~relative}的名字，{x}", "联系{x}", "找{x}", "给{x}", "{x}，就是我本人", "姓名{x}", "登记{x}的名字", "{x}，弓长张的那个写法", "我姓王，全名{x}", "他叫{x}", "名字是{x}哦"]
  city: &places ["在{x}", "我在{x}", "{x}这边", "{x}附近", "我现在在{x}呢", "就在{x}", "看看{x}的", "查一下{x}", "{x}怎么样", "人在{x}", "{x}那边吧", "帮我找{x}的", "最好在{x}", "{x}，{~day}", "我们这儿是{x}", "我住{x}", "老家{x}", "{x}可以吗"]
  place: *places
  address: ["我住在{x}", "送到{x}", "寄到{x}吧", "我家在{x}", "地址是{x}", "在{x}", "我现在住{x}", "来{x}取", "到{x}就行", "我在{x}这里", "麻烦送{x}，谢谢", "单位地址，{x}", "搬到{x}了", "家里，{x}", "住{x}，住了两年了", "就在{x}那边", "{x}，到了打电话", "租的房子在{x}", "你们到{x}来找我"]
  title: ["叫{x}", "我想要{x}", "《{x}》", "就{x}那个", "{x}怎么样", "选{x}", "名字叫{x}", "听说{x}不错"]
  thing: ["我要{x}", "想要{x}", "来点{x}", "{x}之类的", "{x}怎么样", "就是{x}", "我比较喜欢{x}", "一个{x}", "选{x}吧", "{x}可以吗"]
  code: ["号码是{x}", "上面写的{x}", "用{x}这个", "{x}这个号"]

corrections: ["不是{^x}，是{x}", "不对，是{x}", "改成{x}", "说错了，应该是{x}", "{label}改成{x}", "换成{x}吧", "不好意思，我是说{x}", "是{x}，不是{^x}", "把{^x}改为{x}", "还是{x}吧", "{label}写错了，是{x}", "不，{x}", "对，不过{label}是{x}"]

no_value: ["有哪些可以选", "我要投诉", "太离谱了", "我还没想好", "我问问我{~relative}", "转人工", "多少钱", "什么意思", "刚才不是说了吗", "不方便说", "随便", "都行", "你是机器人吗", "我很着急", "快点", "我没有", "找不到了", "跳过", "以后再说", "今天天气怎么样", "讲个笑话", "我要退款", "谢谢你", "好的好的", "不用了", "你好", "{~day}", "{~day}{~time}", "{~time}吧", "{~count}个人", "改成{~day}", "说错了，是{~count}个", "60块", "{~praise}一点的", "你推荐一下", "{label}不对", "我忘了{label}", "{label}可以以后改吗", "不是{~same}", "重新开始", "返回", "我是第一次用", "我是新用户", "我在开车", "我在上班", "我在家", "跟上次一样", "对，没错", "不对", "可以，提交吧", "越快越好", "你们送{~city}吗", "{~person}今天上班吗", "需要什么材料", "高兴", "马上", "方便的话帮我查查", "周末也可以", "住了两年了", "我在这边工作三年了", "麻烦了", "没问题", "真麻烦", "系统太慢了", "还有别的办法吗", "我想咨询一下", "能便宜点吗", "白跑一趟", "等通知", "我有社保", "我是租房的", "于是就来问问", "完全听不懂", "从来没办过", "到时候再说", "去不了"]

no_name: [退款, 投诉, 物流, 价格, 发票, 客服, 菜单, 测试, 营业时间, 优惠券, 密码, 保密, 未知, 售后]

scenes:
  flights:
    requests: [我要订机票, 查一下航班, 买张飞机票, 有没有票, 帮我订票]
    variables:
      origin: {pool: city, labels: [出发地, 出发城市, 起点], prompt: 您从哪里出发？}
      destination: {pool: city, labels: [目的地, 到达城市, 终点], prompt: 您要去哪里？}
    messages: ["订一张从{origin}到{destination}的机票", "{origin}到{destination}", "{origin}飞{destination}，{~day}", "我要去{destination}", "从{origin}走", "{origin}出发", "{~day}回{destination}", "查查{~day}去{destination}的航班", "去{destination}，从{origin}起飞", "{origin}—{destination}", "我在{origin}，想去{destination}玩", "{~day}得到{destination}办事", "帮我{~relative}订张票", "想出去旅游，看看机票", "要{~count}张经济舱", "到{destination}的还有吗", "由{origin}前往{destination}", "{origin}去{destination}最早一班", "过年回家的票能订了吗", "目的地{destination}，出发地{origin}", "我打算{~day}从{origin}过去", "买{~day}{origin}至{destination}的", "往{destination}方向的", "{origin}到{destination}的", "{origin}到{destination}吧", "{origin}-{destination}", "{origin}去{destination}"]
    answers:
      origin: ["从{origin}", "在{origin}上车", "我{~relative}在{origin}"]
      destination: ["去{destination}", "到{destination}", "回老家，{destination}"]
  delivery:
    requests: [我要下单, 帮我送货, 修改收货信息, 买的东西送过来, 安排配送]
    variables:
      name: {pool: person, labels: [姓名, 收货人, 联系人, 收件人姓名], prompt: 请问怎么称呼？}
      address: {pool: address, labels: [地址, 收货地址, 住址], prompt: 送到哪里？}
      phone: {pool: phone, labels: [电话, 手机号, 联系方式], prompt: 您的电话是多少？}
    messages: ["{name}，{phone}，{address}", "{name} {phone}", "{name}，{address}，{phone}", "{address} {name} {phone}", "{address}，{phone}", "{address}，{name}收", "我叫{name}，住在{address}", "收货人{name}，电话{phone}", "帮我送到{address}", "姓名：{name} 地址：{address} 手机：{phone}", "我是{name}，手机号{phone}", "地址{address}，联系人{name}", "{~day}送两桶水到{address}", "打{phone}找{name}", "我想买点东西送回家", "能送货上门吗", "让师傅{~time}来{address}装一下", "电话{phone}，我在{address}", "有个大件要搬", "{name}{phone}{address}", "我{~relative}{name}在家，地址是{address}", "东西比较多，放门口就行", "给{~city}的亲戚买的"]
  permits:
    requests: [我要办证, 申请补贴, 怎么办理登记, 想办个手续, 帮我申请一下]
    variables:
      home: {pool: address, labels: [住址, 现住址, 居住地址], prompt: 请告诉我您的住址。}
      applicant: {pool: person, labels: [姓名, 申请人, 名字], prompt: 您叫什么名字？}
      employer: {pool: company, labels: [工作单位, 公司名称], prompt: 您在哪个单位工作？}
    messages: ["我叫{applicant}，想办个证", "我住{home}，已经一年了", "我在{employer}上班", "我是{employer}的{applicant}", "来本市半年了，想申请一下", "孩子上学要用，怎么办", "申请人是{applicant}，单位是{employer}", "我老家是{~city}的", "身份证和租房合同都有", "你好我是{applicant}我要办证"]
  hospital:
    requests: [我要挂号, 预约门诊, 想看医生, 约个号, 看病]
    variables:
      patient: {pool: person, labels: [患者姓名, 就诊人, 姓名], prompt: 请问就诊人是谁？}
      department: {pool: department, labels: [科室], prompt: 挂哪个科？}
    messages: ["挂{department}", "我想挂{~day}的{department}", "给{patient}挂个号", "我叫{patient}，看{department}", "帮我{~relative}约一下{department}", "最近头疼，想看看", "{patient}，{department}", "孩子发烧了", "有没有专家号"]
  dining:
    requests: [找个餐厅, 我要订位, 哪里有好吃的, 想出去吃饭, 推荐个饭店]
    variables:
      cuisine: {pool: cuisine, labels: [菜系, 口味], prompt: 想吃什么？}
      city: {pool: city, labels: [城市, 地区, 地点], prompt: 在哪个城市？}
    messages: ["想吃{cuisine}", "{city}有什么好吃的{cuisine}", "在{city}找家{cuisine}店", "找个{~praise}点的餐厅", "我到{city}出差，想吃点{cuisine}", "{~count}个人聚餐", "{city}的餐厅推荐一下", "请{~relative}吃饭", "查一下{city}{~day}的天气", "{~day}去{city}，订个酒店"]
  outings:
    requests: [买电影票, 订个位子, 想看电影, 帮我预订, 安排周末]
    variables:
      film: {pool: film, labels: [片名, 电影名称], prompt: 想看哪部？}
      restaurant: {pool: restaurant, labels: [餐厅, 餐厅名称], prompt: 订哪家餐厅？}
    messages: ["我想看{film}", "买{~count}张{film}的票", "订{restaurant}，{~time}", "看完《{film}》去{restaurant}吃饭", "帮我订{restaurant}的位子", "想看个喜剧", "带{~relative}出去玩"]
  orders:
    requests: [我要点餐, 点个外卖, 下单, 来点吃的, 订工作餐]
    variables:
      dish: {pool: dish, labels: [菜品, 餐品], prompt: 想点什么？}
      company: {pool: company, labels: [公司, 单位名称], prompt: 哪家公司？}
    messages: ["来一份{dish}", "我要{dish}", "点个{dish}，送到{company}", "我在{company}上班", "{company}的，要{~count}份{dish}", "少放辣"]
  taxi:
    requests: [叫个车, 我要打车, 帮我叫出租车, 约车, 来辆车]
    variables:
      dropoff: {pool: venue address, labels: [目的地, 下车地点], prompt: 您去哪儿？}
    messages: ["打车去{dropoff}", "送我到{dropoff}", "{~time}去{dropoff}，{~count}个人", "叫辆车，有行李", "我要去{dropoff}接人", "到{dropoff}"]
  transfers:
    requests: [我要转账, 转点钱, 汇款, 给别人打钱, 付款]
    variables:
      payee: {pool: person, labels: [收款人, 收款人姓名], prompt: 转给谁？}
      account: {pool: code, labels: [账号, 卡号, 订单号], prompt: 账号是多少？}
    messages: ["给{payee}转500块", "转给{payee}", "转两千给{payee}，账号{account}", "我的账号是{account}", "给我{~relative}打点钱", "{payee}，{account}", "还房贷", "用户{account}", "{account}，扣了35块", "账号{account}，费用200"]
  callbacks:
    requests: [给我回个电话, 请联系我, 预约回访, 留个联系方式, 让顾问打给我]
    variables:
      surname: {pool: surname, labels: [称呼, 姓名], prompt: 您贵姓？}
    messages: ["我姓{surname}", "免贵姓{surname}", "姓{surname}，下午打给我", "我姓{surname}，想了解一下"]
  repairs:
    requests: [我要报修, 东西坏了, 申请维修, 售后, 保修]
    variables:
      product: {pool: product, labels: [产品, 商品, 设备], prompt: 是什么产品？}
      job: {pool: job, labels: [职业], prompt: 您做什么工作？}
    messages: ["我的{product}坏了", "上个月买的{product}不能用了", "{product}有异响", "一直开不了机", "我是{job}，白天不在家", "想修一下{product}", "职业是{job}"]
