import type { PageRecord } from '../../evidence.ts'

export function titleOfPage({ locale }: Pick<PageRecord, 'locale'>): string {
  return locale === 'en' ? 'Browser' : 'Browser, in Chinese'
}
