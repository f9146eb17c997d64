format: 1
name: 居住证办理
note: "企业微信办证，改了地址要重新核验。可中途取消、转人工审核。"
language: zh
charter:
  audience: 需要办理居住证的居民。
  value: 不用跑窗口，发两张照片就能申请居住证，缺什么材料当场说清。
  worst_loss: 身份或住址没有核实就提交了申请，或者让群众把交过的材料再交一遍。
  human_decides: 机器认不出的证件、反复核验不过的材料，以及最终是否发证。
settings:
  channel: wecom
  resume: {hours: 24, remind_after: 2, reminder: 您的居住证申请还没办完，进度已保存，回复任意消息即可继续。}

rules:
  最少居住月数: 6
  最多识别次数: 3
  最多补交次数: 2
  办结工作日: 15

variables:
  身份证照片: {label: 身份证照片, type: text}
  身份已核实: {label: 身份已核实, type: boolean, initial: false}
  识别失败次数: {label: 识别失败次数, type: number, initial: 0}
  居住月数: {label: 居住月数, type: number, min: 0, max: 1200, examples: [8], prompt: 您在本市连续住了几个月？满一年的请折成月数。}
  住址: {label: 住址, type: text, examples: [城东区幸福路18号, 城西区春风街6号], prompt: 请发一下现在的详细住址，例如“城东区幸福路18号”。}
  证明材料: {label: 证明材料, type: text}
  已核验住址: {label: 已核验的住址, type: text}
  所缺材料: {label: 所缺材料, type: text}
  受理编号: {label: 受理编号, type: text}

intents:
  办证:
    label: 申请居住证
    hidden_goal: 多半是孩子入学或办社保急着要用，最关心多久能拿到。
    examples: [我要办居住证, 怎么申请居住证, 想办理一张居住证, 刚来这边工作，需要办个证, 孩子上学要用居住证, 外地户口在这里怎么登记办证, 暂住证在哪里办]
  改地址:
    label: 修改住址
    hidden_goal: 只改住址，不想从头再来。
    examples: [我要改地址, 地址填错了, 我搬家了, 住址需要换一个, 门牌号写得不对, 我现在不住那里了, 修改一下居住地址, 最近换了房子]
  没带材料:
    label: 材料不在手边
    hidden_goal: 希望已经办完的部分不作废。
    examples: [不在身边, 我现在没带, 手头没有, 还在房东那里，回头再补, 忘在家里了, 落在单位了, 忘带了, 等我找到了再发, 明天再传可以吗]
  其他业务:
    label: 要办别的业务
    hidden_goal: 不知道该找哪个窗口。
    examples: [我要办护照, 怎么办营业执照, 怎么迁户口, 想办港澳通行证, 驾照到期了怎么换, 我要办社保卡]
  找人工:
    label: 找人工
    hidden_goal: 情况特殊，想找能拍板的人。
    examples: [转人工, 我要找工作人员, 有没有真人客服, 让窗口的人跟我说, 我要投诉, 不想跟机器人聊]

capabilities:
  识别身份证:
    label: 识别身份证
    layer: perception
    purpose: 读出照片上的姓名和证件号，并与人口库比对。
    owner: 人口信息科
    inputs: [身份证照片]
    takes: {身份证照片: {meaning: 身份证人像面的照片, field: image}}
    gives: {身份已核实: {meaning: 是否与人口库一致}}
    outcomes:
      清晰: {label: 识别成功, weight: 7, seconds: 2, set: {身份已核实: true}}
      模糊: {label: 照片看不清, kind: error, weight: 3, seconds: 2, code: "422", response: 请群众重拍，次数用完转人工审核。}
  核验居住证明:
    label: 核验居住证明
    layer: reasoning
    purpose: 判断材料是否齐全，上面的地址与所填住址是否一致。
    owner: 房屋管理科
    inputs: [住址, 证明材料]
    gives:
      已核验住址: {meaning: 有材料为证的住址}
      所缺材料: {meaning: 还需要补交什么, promised: never}
    outcomes:
      齐全: {label: 材料齐全, weight: 75, seconds: 3, set: {已核验住址: = 住址, 所缺材料: null}}
      缺材料: {label: 缺少材料, kind: partial, weight: 22, seconds: 3, set: {所缺材料: 有房东签字的合同末页}}
      无响应: {label: 系统无响应, kind: error, weight: 3, seconds: 10, code: "504", response: 重试一次，仍不行就转人工。}
    retry: {outcomes: [无响应], waits: [2]}
  提交申请:
    label: 提交申请
    layer: action
    purpose: 把核实过的申请交给审批系统。
    owner: 政务服务中心
    inputs: [已核验住址, 居住月数]
    gives: {受理编号: {meaning: 查询进度用的编号, pattern: 'JZ\d+'}}
    outcomes:
      已收件: {label: 已收件, weight: 97, seconds: 2, set: {受理编号: JZ20260105}}
      提交失败: {label: 提交失败, kind: error, weight: 3, seconds: 5, code: "503", response: 不自动重交，以免重复受理；转人工。}

goals:
  线上办成: {label: 线上办成, all: [身份属实, 时长达标, 住址属实, 申请受理]}
  身份属实: {label: 身份属实, success: 身份已核实, failure: visited('去窗口'), needs: [识别身份证], kpi: 九成以上的申请不需要人工审核证件}
  时长达标: {label: 居住时长达标, success: 居住月数 >= rules.最少居住月数, failure: 居住月数 < rules.最少居住月数, needs: [核验居住证明], kpi: 不因居住时长不够而被退件}
  住址属实: {label: 住址属实, success: 住址 != null and 已核验住址 == 住址, failure: visited('材料存疑'), needs: [核验居住证明], kpi: 因材料不全被退回的申请低于3%}
  申请受理: {label: 申请已受理, success: 受理编号 != null, failure: visited('系统故障'), needs: [提交申请], kpi: 八成申请人一次窗口也不用跑}
  人工接办: {label: 工作人员接办, trigger: visited('等人工'), success: visited('已接手'), failure: visited('稍后回电'), kpi: 九成在两分钟内接通}
constraints:
  先核验再提交: {label: 身份和住址都核实后才能提交, always: 受理编号 == null or (身份已核实 and 已核验住址 == 住址)}

flow:
  states:
    接待:
      label: 接待
      kind: ask
      say: 您好，这里是居住证线上服务。请问要办什么业务？
      reprompt: [我可以帮您申请居住证，也可以转人工。您需要哪一项？, 要申请的话，请回复“办居住证”。]
      next: [{event: 办证, to: 问时长}]
    问时长:
      label: 询问居住时长
      kind: ask
      collect: [居住月数]
      reprompt: [请按月数告诉我，例如“8个月”。, 大概的月数就行，住满一年是12个月。也可以回复“转人工”。]
      next:
        - {label: 时间不够, event: filled, when: 居住月数 < rules.最少居住月数, to: 核对时长}
        - {to: 收身份证}
    核对时长:
      label: 拒绝前先核对
      note: “两年”可能被听成2个月，不能因为听错就把人拒之门外。
      kind: ask
      say: 跟您核对一下：到现在只住了{居住月数}个月，对吗？
      next:
        - {event: affirm, weight: 9, to: 暂不符合}
        - {event: deny, to: 问时长, set: {居住月数: null}}
    暂不符合:
      label: 暂不符合条件
      kind: end
      outcome: failure
      say: 申请居住证需要连续住满{rules.最少居住月数}个月，您还差{rules.最少居住月数 - 居住月数}个月。到时再来找我就可以办了。
    收身份证:
      label: 收身份证照片
      kind: ask
      say: 请发一张身份证人像面的照片。
      reprompt: [我还没收到照片，请把身份证照片作为附件发过来。, 如果不方便发照片，可以回复“转人工”。]
      next:
        - {event: attachment, to: 识别, set: {身份证照片: = attachment}}
    识别:
      label: 识别证件
      kind: call
      use: [识别身份证]
      allow: [识别身份证]
      next: [{event: error, to: 识别失败, set: {识别失败次数: = 识别失败次数 + 1}}, {to: 问住址}]
    识别失败:
      label: 照片没认出来
      say: 第{识别失败次数}次识别没有成功，照片可能反光或没拍全。
      next:
        - {label: 次数用完, when: 识别失败次数 >= rules.最多识别次数, to: 人工审核}
        - {label: 重拍, to: 收身份证}
    人工审核:
      label: 人工审核证件
      kind: wait
      say: 不用再拍了，我已把照片交给审核员，十分钟内会有结果，通过后接着办。
      timeout: 600
      handoff: {to: 证件审核员, include: [居住月数]}
      next:
        - {event: 审核通过, weight: 8, to: 问住址, set: {身份已核实: true}}
        - {event: 审核不通过, to: 去窗口}
        - {event: timeout, to: 稍后回电}
    去窗口: {label: 请到窗口办理, kind: end, outcome: failure, say: 审核员也无法确认这张证件。请带身份证原件到政务服务中心，窗口会当场为您核验。}
    问住址: {label: 询问住址, kind: ask, collect: [住址], next: [{to: 收证明}]}
    收证明:
      label: 收居住证明
      kind: ask
      say: 请发一张能证明您住在“{住址}”的材料照片，租房合同或房产证都可以。
      reprompt: [我还没收到材料，请把照片作为附件发过来。, 材料不在身边可以回头再补，也可以回复“转人工”。]
      next:
        - {event: attachment, to: 核验, set: {证明材料: = attachment}}
    核验:
      label: 核验住址
      kind: call
      use: [核验居住证明]
      allow: [核验居住证明]
      next:
        - {event: error, to: 系统故障}
        - {label: 多次补交仍不全, event: 缺材料, when: visits('补材料') >= rules.最多补交次数, to: 材料存疑}
        - {event: 缺材料, to: 补材料}
        - {to: 确认}
    补材料:
      label: 补交材料
      kind: ask
      say: 还缺{所缺材料}，请拍照发给我。不在身边的话，可以回头再补。
      next:
        - {event: attachment, weight: 6, to: 核验, set: {证明材料: = attachment}}
        - {event: deny, to: 已暂停}
    材料存疑: {label: 材料需要人看, say: 补交后材料还是不全，我请工作人员帮您看看。, next: [{to: 等人工}]}
    确认:
      label: 确认信息
      kind: ask
      say: 身份和住址都已核实。住址：{住址}；已居住{居住月数}个月。确认提交吗？
      reprompt: [住址不对请回复“改地址”，月数不对请直接告诉我。没问题就回复“确认”，暂不提交就回复“算了”。]
      next:
        - {label: 改后时间不够, event: changed, when: 居住月数 < rules.最少居住月数, to: 等人工}
        - {label: 住址变了, event: changed, when: 住址 != 已核验住址, to: 收证明}
        - {label: 月数变了, event: changed, to: 确认}
        - {event: affirm, to: 提交}
    换住址:
      label: 作废旧住址
      set: {住址: null, 已核验住址: null, 证明材料: null}
      say: 好的。换了住址需要重新核验居住证明，身份证不用再发。
      next: [{to: 问住址}]
    提交:
      label: 提交
      kind: call
      use: [提交申请]
      allow: [提交申请]
      next: [{event: error, to: 系统故障}, {to: 已受理}]
    已受理: {label: 已受理, kind: end, say: "申请已受理，编号{受理编号}。{rules.办结工作日}个工作日内办结，结果会在这里通知您。"}
    系统故障: {label: 说明系统故障, say: 政务系统出了故障，申请还没有提交。材料都已保存，请稍等，工作人员会接着为您办。, next: [{to: 等人工}]}
    等人工:
      label: 等待工作人员
      kind: wait
      say: 正在为您转接窗口工作人员，最多等两分钟，说过的内容不用重复。
      timeout: 120
      handoff: {to: 窗口工作人员, include: [身份已核实, 居住月数, 住址, 所缺材料]}
      next: [{event: 工作人员接入, weight: 9, to: 已接手}, {event: timeout, to: 稍后回电}]
    已接手: {label: 工作人员接手, kind: end, outcome: handoff, say: 工作人员已接入，接下来由人工为您办理。}
    稍后回电:
      label: 约定回电
      kind: end
      outcome: handoff
      say: 抱歉，现在没有空闲的工作人员。请留意来电，我们会在一个工作日内联系您。
      handoff: {to: 回访专员, include: [身份已核实, 居住月数, 住址, 所缺材料]}
    已暂停: {label: 保存进度, kind: end, outcome: abandoned, say: 好的，先办到这里。进度为您保留24小时，回来可以接着办。}
  anywhere:
    - {event: quit, to: 已暂停}
    - {label: 材料不在手边, event: 没带材料, when: attachment == null, to: 已暂停, except: [接待, 问时长, 人工审核, 等人工]}
    - {event: [找人工, gave_up], to: 等人工, except: [人工审核]}
    - {label: 修改住址, event: 改地址, when: attachment == null, to: 换住址, except: [接待, 问时长, 核对时长, 收身份证, 人工审核, 问住址, 等人工]}

review:
  accepted:
    unused_intent intents.其他业务: 列出它是为了不把“办护照”当成办居住证；这时重问的话会说明这里能办什么。
    unbounded_loop flow.states.问时长: 每绕一圈都是群众自己在更正月数，随时可以转人工。

personas:
  上班族:
    label: 材料齐全的上班族
    note: 午休时用手机办，照片都提前拍好了，回答简短。
    weight: 6
    opens_with: 办证
    facts: {居住月数: {one_of: [8, 14, 30]}}
    habits: {quit: 0.01}
  老人:
    label: 不太会用手机的老人
    note: 来帮子女带孩子，打字慢，常常答非所问。
    weight: 3
    opens_with: 办证
    facts: {居住月数: {one_of: [10, 24]}}
    habits: {no_match: 0.25, no_input: 0.1, quit: 0.02}
    patience: 20
  毕业生:
    label: 刚来不久的毕业生
    note: 不清楚要住满多久才能办，合同还在房东手里。
    opens_with: 办证
    facts: {居住月数: {one_of: [3, 5, 7]}}
    prefers: {deny: 6}

scenarios:
  顺利办成:
    label: 两张照片办成
    script:
      - user: 嗯…那个，我想办个居住证
      - user: 住了十八个月
      - {user: 这是身份证, attachment: 身份证.jpg}
      - user: 城东区幸福路18号
      - {user: 发你了, attachment: 租房合同.jpg}
      - user: 好的，没问题
    expect:
      outcome: success
      variables: {居住月数: 18, 身份证照片: 身份证.jpg, 证明材料: 租房合同.jpg}
      goals: {线上办成: met}
      violations: []
      fits: true
  人工审核后继续:
    label: 三次识别失败，人工审核通过后继续
    given: {居住月数: 8}
    force: {识别身份证: [模糊, 模糊, 模糊]}
    script:
      - user: 我要办居住证
      - {user: 给, attachment: 第一张.jpg}
      - {user: 重拍了, attachment: 第二张.jpg}
      - {user: 再试试, attachment: 第三张.jpg}
      - event: 审核通过
    expect: {outcome: waiting, visited: [人工审核, 问住址], calls: {识别身份证: 3}, handoff: [证件审核员, 第一张.jpg, 第三张.jpg], goals: {身份属实: met}}
  人工审核不通过:
    label: 人工也认不出，请到窗口
    given: {居住月数: 8, 识别失败次数: 2}
    force: {识别身份证: [模糊]}
    script: [{user: 我要办居住证}, {user: 给, attachment: 身份证.jpg}, {event: 审核不通过}]
    expect: {outcome: failure, said: [身份证原件], goals: {身份属实: failed}}
  改地址:
    label: 改了住址要重新核验
    given: {居住月数: 8, 住址: 城东区幸福路18号}
    script:
      - user: 我要办居住证
      - {user: 给, attachment: 身份证.jpg}
      - {user: 给, attachment: 旧合同.jpg}
      - user: 等一下，我上周搬家了
      - user: 城西区春风街6号
      - {user: 给, attachment: 新合同.jpg}
      - user: 确认
    expect: {outcome: success, calls: {识别身份证: 1, 核验居住证明: 2}, variables: {已核验住址: 城西区春风街6号}, violations: []}
  回头补材料:
    label: 缺材料，回头补上接着办
    given: {居住月数: 8, 住址: 城东区幸福路18号}
    force: {核验居住证明: [缺材料]}
    script:
      - user: 我要办居住证
      - {user: 给, attachment: 身份证.jpg}
      - {user: 给, attachment: 合同首页.jpg}
      - user: 那一页不在身边
      - come_back: 5
      - {user: 给, attachment: 合同末页.jpg}
      - user: 确认
    expect: {outcome: success, said: [还缺有房东签字的合同末页, 进度已保存], variables: {身份证照片: 身份证.jpg, 证明材料: 合同末页.jpg}}
  中途取消:
    label: 中途说算了
    script: [{user: 我要办居住证}, {user: 8个月}, {user: 算了，不办了}]
    expect: {outcome: abandoned, said: [保留24小时], calls: {提交申请: 0}}
  隔太久:
    label: 超过一天再来，从头开始
    script: [{user: 我要办居住证}, {user: 8个月}, {user: 算了}, {come_back: 30}]
    expect: {path: [接待], variables: {居住月数: null}}
  时间不够:
    label: 没住满六个月
    script: [{user: 怎么申请居住证}, {user: 才四个月}, {user: 对}]
    expect: {outcome: failure, said: [还差2个月], goals: {时长达标: failed}}
  听错时长:
    label: 把两年听成两个月，核对后改正
    script: [{user: 怎么申请居住证}, {user: {values: {居住月数: 2}, text: "住了两个月"}}, {user: 不对，是24个月}]
    expect: {visited: [核对时长, 收身份证], variables: {居住月数: 24}}
  无人接听:
    label: 三次没听懂，转人工又没人接
    script: [{user: {text: "呃，那个，就是那个啥"}}, {silence: true}, {user: {text: "就是上回那个嘛"}}, {wait: 120}]
    expect: {outcome: handoff, path: [接待, 等人工, 稍后回电], goals: {人工接办: failed}}
