const FREE = new Set(
  `free, for free, free of charge, free to play, no charge, gratis, grátis, gratuit, gratuite, gratuito, gratuita,
  kostenlos, kostenfrei, umsonst, zu verschenken, kosteloos, bezpłatnie, bezpłatny, za darmo, darmowy, zdarma, zadarmo,
  ingyenes, ingyen, ilmainen, maksuton, tasuta, nemokamai, bezmaksas, besplatno, brezplačno, ücretsiz, bedava, δωρεάν,
  бесплатно, безкоштовно, безплатно, 無料, 免费, 免費, 무료, ฟรี, miễn phí, percuma, मुफ़्त, मुफ्त, مجاني, مجانا, رایگان, חינם`.split(
    /,\s+/,
  ),
);
const MAX_LENGTH = 40;
const DECORATION = /[\s!¡*.()]+/g;

/** Whether the whole text says that there is nothing to pay. "Free shipping" does not. */
export function isFree(text: string): boolean {
  return text.length <= MAX_LENGTH && FREE.has(text.replace(DECORATION, " ").trim().toLowerCase());
}
