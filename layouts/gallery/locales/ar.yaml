page:
  overview: نظرة عامة
  controls: عناصر التحكم
  forms: النماذج
  lists: القوائم
  popups: النوافذ المنبثقة
  layout: التخطيط
  languages: اللغات
  skins: المظاهر
  motion: الحركة
  effects: المؤثرات
  charts: المخططات
  nodes: العُقد
  game: الألعاب
  tool: الأدوات
quest:
  name: الطاحونة القديمة
  story: "مرحبًا بعودتك يا [b]{name}[/b]. انطفأ الفانوس، ولم يرَ أحد الطحّان منذ يوم الثلاثاء."
  accept: قبول
  later: لاحقًا
